"""Changing a tournament's details and its stage's settings."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.actions.rounds.boards import renumber
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.setup.create import add_stage
from tournaments.actions.setup.timetable import follow_first_day
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Event, Phase
from tournaments.formats import FORMATS, Format
from tournaments.models import Stage
from tournaments.text.phrases import Phrase, sentences

_PLAYOFF_SETTINGS = ("qualifiers", "legs", "third_place", "minutes", "increment")


def change_settings(
    actor: Actor, details: Mapping[str, Any], rules: Mapping[str, Any], playoff: Stage | None
) -> None:
    """`details` are columns of the tournament, `rules` those of its first stage."""
    with writing(actor, "settings", even_if_finished=True) as write:
        _require_unchanged(_changed(write.tournament, details), fixed_details(write.event))
        phase = write.event.phases[0]
        stage = phase.stage
        changed = _changed(stage, rules)
        _check(phase, changed)
        write.update(
            write.tournament, first_board=details.get("first_board", write.tournament.first_board)
        )
        renumber(write)
        if phase.draft and "boards" in details:
            unseat_all(write, [write.reread().phases[0].sheets[-1]])
        if "system" in changed:
            changed |= _switch_format(write, phase, FORMATS[changed["system"]])
        if changed.get("baku") is False and not phase.published:
            write.delete(phase.stored_seeds)  # they hold its virtual points
        write.update(write.tournament, **details)
        write.update(stage, **changed)
        _plan_playoff(write, playoff)
        _reset_tiebreaks_for_variant(write)
        write.summary = sentences(Phrase("settings-saved"), *follow_first_day(write))


def fixed_details(event: Event) -> set[str]:
    """Individuals become teams only by a draw of teams, and never the other way."""
    if event.published:
        return {"boards", "variant"}
    return set() if event.tournament.for_teams else {"boards"}


def fixed_settings(phase: Phase) -> set[str]:
    """The stage's columns that cannot change, because published rounds depend on them."""
    fixed = {"qualifiers"} if phase.is_playoff and phase.begun else set()
    if not phase.published:
        return fixed
    fixed |= {"arena_minutes", "order", "legs", "baku", "groups"}
    if phase.stage.baku:  # the stored virtual points assume this scoring
        fixed |= {"point_system", "match_points", "win_points", "draw_points", "game_points_first"}
    # A rating report states these once, for all its rounds.
    fixed |= {"colour_preferences", "first_score_only"} & set(phase.format.settings)
    if phase is not phase.event.phase:
        fixed |= {"system", "planned_rounds", "cycles"}
    if phase.field_is_locked:
        fixed.add("system")
    if not phase.format.has_more_rounds(phase):
        fixed.add("third_place")
    return fixed


def possible_systems(phase: Phase) -> list[str]:
    """Once a round is out, only a Swiss can change its system, and only for another Swiss."""
    if "system" in fixed_settings(phase):
        return [phase.stage.system]
    continues = phase.format.can_continue_as
    teams = phase.event.tournament.for_teams
    return [
        key
        for key, each in FORMATS.items()
        if (teams or each.allows_individuals) and (not phase.published or continues(each))
    ]


def _check(phase: Phase, changed: Mapping[str, Any]) -> None:
    key = changed.get("system", phase.stage.system)
    barred = set() if key in possible_systems(phase) else {"system"}
    _require_unchanged(changed, fixed_settings(phase) | barred)
    played = len(phase.published)
    too_few = (changed.get("planned_rounds", played) or 0) < played
    if too_few and "planned_rounds" in FORMATS[key].settings:
        raise RefusedError(
            _("Round %(number)d has been published, so there cannot be fewer rounds than that.")
            % {"number": played}
        )
    if (
        "cycles" in changed
        and played > phase.planned_rounds * changed["cycles"] // phase.stage.cycles
    ):
        raise RefusedError(_("More cycles than that have been drawn already."))


def _switch_format(write: Write, phase: Phase, new: Format) -> dict[str, Any]:
    """Clears what the old format had planned, and returns the columns to set for the new one."""
    old, stage = phase.format, phase.stage
    follows: dict[str, Any] = {}
    if not old.can_continue_as(new) or stage.tiebreaks == old.default_tiebreaks(write.tournament):
        follows["tiebreaks"] = new.default_tiebreaks(write.tournament)
    if not phase.published:
        follows["initial_colour"] = new.initial_colour(stage).value
    if not (old.can_continue_as(new) or new.takes_requested_byes):
        write.delete(phase.rounds.values())  # a draft, and byes booked ahead
    elif not old.can_continue_as(new):
        unseat_all(write, write.reread().phases[0].sheets)
    return follows


def _reset_tiebreaks_for_variant(write: Write) -> None:
    """Bughouse has no game points to break a tie by, and other team events have."""
    if write.tournament.has_game_points != write.event.tournament.has_game_points:
        for phase in write.reread().phases:
            write.update(phase.stage, tiebreaks=phase.format.default_tiebreaks(write.tournament))


def _plan_playoff(write: Write, wanted: Stage | None) -> None:
    playoff = write.event.phases[1] if len(write.event.phases) > 1 else None
    if playoff is None:
        if wanted:
            add_stage(write, wanted, 2)
        return
    if wanted is None and not playoff.begun:
        write.delete([playoff.stage])
        return
    values = {name: getattr(wanted, name, 0) for name in _PLAYOFF_SETTINGS}
    _require_unchanged(_changed(playoff.stage, values), fixed_settings(playoff))
    write.update(playoff.stage, **values)


def _changed(row: Model, values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if getattr(row, name) != value}


def _require_unchanged(changed: Mapping[str, Any], fixed: set[str]) -> None:
    if changed.keys() & fixed:
        raise RefusedError(_("The format cannot change once a round has been published."))
