"""The allow-list of what is public. A table or column that is not named here is private."""

from inspect import getattr_static
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from django.db.models import Model

from tournaments import models

M = TypeVar("M", bound=Model)

# For each table: its public columns, then the properties and methods that work from those alone.
# `privacy.py` withholds more: unpublished rounds, and some values of these columns.
PUBLIC: dict[type[Model], tuple[str, str]] = {
    models.Tournament: (
        """slug revision epoch deleted_at finished name venue starts_on ends_on minutes increment
        category boards variant first_board short_names takes_sign_ups takes_reports announcement
        timer_ends_at timetable fee asks_club asks_birth_date asks_fide_id asks_national_id
        most_byes_asked most_entries sign_up_closes_at embeddable
        prize_currency prize_sharing several_trophies language""",
        """__str__ Variant for_teams is_bughouse has_game_points get_absolute_url
        get_variant_display""",
    ),
    models.Entrant: ("entry name status house free_since takes_no_prize", "__str__"),
    models.Player: (
        "entrant_id board name rating k_factor club tag title federation fide_id sex",
        "__str__ label distinction",
    ),
    models.Stage: (
        """number system order initial_colour tiebreaks win_points draw_points loss_points
        bye_points absence_points rest_points game_points_first planned_rounds baku
        colour_preferences first_score_only
        clubs_apart_rounds cycles plain_order random_last_colours drop_early_leavers groups legs
        shows_rating_changes percentage minimum_games rematch_gap keizer_first_value
        keizer_without_own_value keizer_bye keizer_duty keizer_notice keizer_absence
        keizer_most_absences absences_in_person
        arena_minutes pairs_by_itself
        third_place qualifiers line_order passed_over minutes increment""",
        "scoring",
    ),
    models.Seed: ("stage_id entrant_id group number virtual_points", ""),
    models.Round: ("stage_id number state version date start_position", ""),
    models.Match: ("round_id table reasons manual decider decider_winner", "get_decider_display"),
    models.Seat: ("round_id entrant_id kind match_id reasons manual", "get_kind_display"),
    models.Game: ("match_id leg board swapped white_id black_id result awarded", "entered"),
    models.Friendly: ("round_id white_id black_id result", ""),
    models.Prize: (
        """position name places counted rating_from rating_under unrated age_from age_to sex tag
        club""",
        "Unrated",
    ),
    models.PrizeRuling: ("prize_id place part entrant_id club", ""),
    models.Report: ("game_id colour result", ""),
}


class PublicRow(SimpleNamespace):
    """A row's public values. Unlike a model instance, it has no relations and cannot query."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.pk)


class PublicCopier:
    """Copies rows by an allow-list such as `PUBLIC`."""

    def __init__(self, public: dict[type[Model], tuple[str, str]]) -> None:
        self._columns = {model: ["pk", *columns.split()] for model, (columns, _) in public.items()}
        self._classes = {
            model: type(
                f"Public{model.__name__}",
                (PublicRow,),
                {name: getattr_static(model, name) for name in methods.split()},
            )
            for model, (_, methods) in public.items()
        }

    def copy(self, row: M, **replaced: Any) -> M:
        """Typed as the model that it stands in for. Anything private is an AttributeError."""
        values = {column: getattr(row, column) for column in self._columns[type(row)]}
        return cast(M, self._classes[type(row)](**values | replaced))


public_row = PublicCopier(PUBLIC).copy
