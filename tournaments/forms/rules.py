"""A stage's format and its settings."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from pairing.fide import supports_baku
from pairing.scoring import POINT, Scoring
from tournaments.formats import DEFAULT, FORMATS
from tournaments.forms.base import RowForm
from tournaments.models import Stage
from tournaments.models.stages import ARENA_MINUTES

# Points for a win and for a draw.
_POINT_SYSTEMS = {"1": (POINT, POINT // 2), "2": (2 * POINT, POINT), "3": (3 * POINT, POINT)}
_BYE_VALUES = [("win", _("A win (1)")), ("draw", _("A draw (½)")), ("nothing", _("Nothing (0)"))]
_MATCH_VALUES = [("draw", _("A drawn match")), ("win", _("A won match")), ("nothing", _("Nothing"))]
_AS_IMPORTED = ("kept", _("As imported"))
_SHARES = ("keizer_bye", "keizer_duty", "keizer_notice", "keizer_absence")
_WITH_DEFAULTS = (
    *("cycles", "groups", "legs", "clubs_apart_rounds", "minimum_games", "rematch_gap"),
    *("arena_minutes", "colour_preferences", *_SHARES),
)
# Settings that would take effect in any format, and their values where one does not have them.
_OFF = {"percentage": "", "baku": False, "legs": 1, "groups": 1}
_OFF |= {"arena_minutes": ARENA_MINUTES, "pairs_by_itself": False}


class FormatChoice(forms.RadioSelect):
    """Lists each format's settings on its choice, so that the stylesheet can hide the rest."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        system = FORMATS[value]
        option["attrs"]["data-settings"] = " ".join(system.settings)
        option["attrs"]["data-teams-only"] = not system.allows_individuals
        option["label"] = format_html(
            "<b>{}</b><small>{}</small>", system.label, system.description
        )
        return option


class RulesForm(RowForm[Stage]):
    system = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(key, system.label) for key, system in FORMATS.items()],
        widget=FormatChoice,
    )
    point_system = forms.ChoiceField(
        label=_("Points for a win, draw and loss"),
        choices=[("1", "1 – ½ – 0"), ("2", "2 – 1 – 0"), ("3", "3 – 1 – 0")],
        required=False,
    )
    match_points = forms.ChoiceField(
        label=_("Match points"), choices=[("2", "2 – 1 – 0"), ("3", "3 – 1 – 0")], required=False
    )
    bye_worth = forms.ChoiceField(label=_("A bye is worth"), choices=_BYE_VALUES, required=False)
    team_bye_worth = forms.ChoiceField(
        label=_("A team’s bye is worth"),
        choices=_MATCH_VALUES,
        required=False,
        help_text=_("FIDE’s default is a drawn match."),
    )
    rest_worth = forms.ChoiceField(label=_("A rest is worth"), choices=_BYE_VALUES, required=False)

    class Meta:
        model = Stage
        fields = (
            "system",
            "planned_rounds",
            "cycles",
            "groups",
            "game_points_first",
            "legs",
            "third_place",
            "order",
            "baku",
            "colour_preferences",
            "first_score_only",
            "clubs_apart_rounds",
            "plain_order",
            "random_last_colours",
            "drop_early_leavers",
            "shows_rating_changes",
            "percentage",
            "minimum_games",
            "rematch_gap",
            "keizer_first_value",
            "keizer_without_own_value",
            *_SHARES,
            "keizer_most_absences",
            "absences_in_person",
            "arena_minutes",
            "pairs_by_itself",
        )
        help_texts = {
            "shows_rating_changes": _("In the standings, and game by game on each player’s page."),
            "minimum_games": _("When ranking by percentage, those with fewer come last."),
            "keizer_first_value": _("If empty: 1½ × the number of players."),
            "keizer_absence": _("Also a forfeit, and the rounds before joining."),
            "keizer_most_absences": _(
                "If empty: no limit. Being away for the club is not counted."
            ),
            "groups": _("Seeded in snake order."),
            "game_points_first": _("Otherwise match points come first."),
            "baku": _("For big fields: the top half meets each other sooner."),
            "colour_preferences": _(
                "Type A is FIDE’s default. Type B also tries to alternate every round."
            ),
            "first_score_only": _(
                "Otherwise, of two level teams, the one ahead on it has first claim to a colour."
            ),
            "plain_order": _(
                "Otherwise the last two rounds before a new cycle change places, "
                "so that nobody has one colour three times running."
            ),
            "random_last_colours": _("With 3 or 5 cycles, where colours cannot come out even."),
            "drop_early_leavers": _("Their games stay on record, but count in nobody's standing."),
        }

    def __init__(
        self, data: Any = None, row: Stage | None = None, *, teams: bool = False, **options: Any
    ) -> None:
        super().__init__(data, row or Stage(system=DEFAULT), **options)
        for name in _WITH_DEFAULTS:
            self.fields[name].required = False
        self.choices("order").choices = [
            ("", _("By rating if anyone has one, else shuffled")),
            *Stage.Order.choices,
        ]
        self.choices("percentage").choices = [
            ("", _("Do not show them")),
            *Stage.Percentage.choices,
        ]
        self._scoring = scoring = self.instance.scoring
        systems = {(*points, 0): key for key, points in _POINT_SYSTEMS.items()}
        bye_points = {points: key for key, points in _bye_points(scoring).items()}
        self._teams = teams
        self._points_field = "match_points" if teams else "point_system"
        self.initial["match_points"], self.initial["point_system"] = "2", "1"
        self.initial["team_bye_worth"] = "draw"
        if row:
            self._preselect("team_bye_worth", bye_points.get(scoring.bye))
            self._preselect(
                self._points_field, systems.get((scoring.win, scoring.draw, scoring.loss))
            )
        self._preselect("bye_worth", bye_points.get(scoring.bye))
        self._preselect("rest_worth", bye_points.get(scoring.rest))

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        self.keep_if_blank(*_WITH_DEFAULTS)
        scoring = self._scoring
        if points := _POINT_SYSTEMS.get(self._chosen(self._points_field)):
            scoring = replace(scoring, win=points[0], draw=points[1], loss=0)
        bye_points, system = _bye_points(scoring), FORMATS.get(typed.get("system", ""))
        bye = "team_bye_worth" if system and "team_bye_worth" in system.settings else "bye_worth"
        scoring = replace(
            scoring,
            bye=bye_points.get(self._chosen(bye), scoring.bye),
            rest=bye_points.get(self._chosen("rest_worth"), scoring.rest),
        )
        self.instance.set_scoring(scoring)
        if system:
            typed |= {name: off for name, off in _OFF.items() if name not in system.settings}
        if not self._teams:
            typed["game_points_first"] = False
        has_new_minimum = typed["minimum_games"] not in (0, self.initial["minimum_games"])
        is_offered = system and "percentage" in system.settings
        if is_offered and has_new_minimum and typed.get("percentage") != Stage.Percentage.RANKS:
            self.add_error("minimum_games", _("A minimum is for ranking by percentage."))
        if typed.get("baku") and not supports_baku(scoring):
            self.add_error("baku", _("Baku acceleration needs a win to be worth two draws."))
        elif typed.get("baku") and typed.get("game_points_first"):
            self.add_error("baku", _("Baku acceleration needs match points to come first."))
        return typed

    def values(self) -> dict[str, Any]:
        points = {f"{name}_points": value for name, value in vars(self.instance.scoring).items()}
        return {name: getattr(self.instance, name) for name in self.Meta.fields} | points

    def offer(self, systems: list[str]) -> None:
        """Shows only these. An old page may still send another, which the action explains."""
        self.fields["system"].widget.choices = [(key, FORMATS[key].label) for key in systems]

    def _preselect(self, name: str, choice: str | None) -> None:
        field = self.choices(name)
        offered = field.valid_value(choice)
        self.initial[name] = choice if offered else _AS_IMPORTED[0]
        if not offered:
            field.choices = [*field.choices, _AS_IMPORTED]  # type: ignore[misc]

    def _chosen(self, name: str) -> str:
        return str(self.cleaned_data.get(name) or self.initial[name])


def _bye_points(scoring: Scoring) -> dict[str, int]:
    return {"win": scoring.win, "draw": scoring.draw, "nothing": 0}
