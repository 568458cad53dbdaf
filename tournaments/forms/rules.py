"""A stage's format and its settings."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from pairing.fide import supports_baku
from pairing.scoring import POINT, Scoring
from tournaments.formats import FORMATS
from tournaments.forms.base import RowForm
from tournaments.models import Stage

# Points for a win and for a draw.
_POINT_SYSTEMS = {"1": (POINT, POINT // 2), "2": (2 * POINT, POINT), "3": (3 * POINT, POINT)}
_WORTH = [("win", _("A win (1)")), ("draw", _("A draw (½)")), ("nothing", _("Nothing (0)"))]
_KEPT = ("kept", _("As imported"))
_NUMBERS_WITH_DEFAULTS = ("cycles", "groups", "legs", "clubs_apart_rounds")


class FormatChoice(forms.RadioSelect):
    """Marks each choice with its family, by which the stylesheet shows the settings that apply."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        system = FORMATS[value]
        option["attrs"] |= {"data-family": system.family, "data-fide": system.fide_rules}
        option["label"] = format_html("<b>{}</b><small>{}</small>", system.label, system.blurb)
        return option


class RulesForm(RowForm[Stage]):
    system = forms.ChoiceField(
        label=_("Format"),
        choices=[(key, system.label) for key, system in FORMATS.items()],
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
    bye_worth = forms.ChoiceField(label=_("A bye is worth"), choices=_WORTH, required=False)
    rest_worth = forms.ChoiceField(label=_("A rest is worth"), choices=_WORTH, required=False)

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
            "clubs_apart_rounds",
            "plain_order",
            "random_last_colours",
            "drop_early_leavers",
        )
        help_texts = {
            "groups": _("Seeded in snake order."),
            "game_points_first": _("Otherwise match points come first."),
            "baku": _("For big fields: the top half meets each other sooner."),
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
        super().__init__(data, row or Stage(system=next(iter(FORMATS))), **options)
        for name in _NUMBERS_WITH_DEFAULTS:
            self.fields[name].required = False
        self.choices("order").choices = [
            ("", _("By rating if anyone has one, else shuffled")),
            *Stage.Order.choices,
        ]
        self._scoring = scoring = self.instance.scoring
        systems = {(*points, 0): key for key, points in _POINT_SYSTEMS.items()}
        worths = {points: key for key, points in _worths(scoring).items()}
        self._teams = teams
        self._points_field = "match_points" if teams else "point_system"
        self.initial["match_points"], self.initial["point_system"] = "2", "1"
        if row:
            self._start_at(
                self._points_field, systems.get((scoring.win, scoring.draw, scoring.loss))
            )
        self._start_at("bye_worth", worths.get(scoring.bye))
        self._start_at("rest_worth", worths.get(scoring.rest))

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        self.keep_if_blank(*_NUMBERS_WITH_DEFAULTS)
        scoring = self._scoring
        if points := _POINT_SYSTEMS.get(self._chosen(self._points_field)):
            scoring = replace(scoring, win=points[0], draw=points[1], loss=0)
        worths = _worths(scoring)
        scoring = replace(
            scoring,
            bye=worths.get(self._chosen("bye_worth"), scoring.bye),
            rest=worths.get(self._chosen("rest_worth"), scoring.rest),
        )
        self.instance.set_scoring(scoring)
        system = FORMATS.get(typed.get("system", ""))
        if system and not system.fide_rules:
            typed["baku"] = False
        if system and not system.eliminates:
            typed["legs"] = 1
        if system and not system.fixed_schedule:
            typed["groups"] = 1
        if not self._teams:
            typed["game_points_first"] = False
        if typed.get("baku") and not supports_baku(scoring):
            self.add_error("baku", _("Baku acceleration needs a win to be worth two draws."))
        return typed

    def values(self) -> dict[str, Any]:
        points = {f"{name}_points": value for name, value in vars(self.instance.scoring).items()}
        return {name: getattr(self.instance, name) for name in self.Meta.fields} | points

    def offer(self, systems: list[str]) -> None:
        """Shows only these. An old page may still send another, which the action explains."""
        self.fields["system"].widget.choices = [(key, FORMATS[key].label) for key in systems]

    def _start_at(self, name: str, choice: str | None) -> None:
        field = self.choices(name)
        offered = field.valid_value(choice)
        self.initial[name] = choice if offered else _KEPT[0]
        if not offered:
            field.choices = [*field.choices, _KEPT]  # type: ignore[misc]

    def _chosen(self, name: str) -> str:
        return str(self.cleaned_data.get(name) or self.initial[name])


def _worths(scoring: Scoring) -> dict[str, int]:
    return {"win": scoring.win, "draw": scoring.draw, "nothing": 0}
