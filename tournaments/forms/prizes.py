"""A category of the prize list, and the rules for the whole list."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tournaments.forms.base import RowForm, without_email
from tournaments.models import Player, Prize, Tournament
from tournaments.models.prize_terms import (
    MAX_CENTS,
    MAX_PLACES,
    MAX_TROPHY_LETTERS,
    PrizeRules,
    PrizeTerms,
    fault_in,
)
from tournaments.text.names import tidy
from tournaments.text.prizes import ordinal, plain_amount, read_amount

_CONDITIONS = ("rating_from", "rating_under", "age_from", "age_to", "sex", "tag", "club")
_PLACES_SHOWN = 3
_Place = tuple[forms.BoundField, forms.BoundField]


class PrizeForm(RowForm[Prize]):
    """`no_clubs` is why there can be no prize for clubs, if there can be none."""

    class Meta:
        model = Prize
        fields = ("name", *_CONDITIONS, "unrated", "counted")
        help_texts = {
            "name": gettext_lazy("Optional. Without one, it is named after its conditions."),
            "rating_under": gettext_lazy("1800 leaves out 1800 itself."),
            "age_to": gettext_lazy("12 for U12: 12 or less on 31 December."),
            "club": gettext_lazy("Only its players."),
            "counted": gettext_lazy("Fill this in to give the prize to clubs or schools."),
        }

    def __init__(
        self, data: Any, prize: PrizeTerms | None, rules: PrizeRules, no_clubs: str = ""
    ) -> None:
        columns = {name: getattr(prize, name) for name in self.Meta.fields} if prize else {}
        super().__init__(data, Prize(**columns))
        self._no_clubs, self._list_currency = no_clubs, rules.prize_currency
        self.currency = ""  # as typed with an amount
        self.fields["unrated"].required = False
        self.choices("sex").choices = [("", pgettext("either sex", "Any")), *Player.Sex.choices]
        stored = prize.places if prize else []
        for place in range(1, MAX_PLACES + 1):
            cents, trophy = stored[place - 1] if place <= len(stored) else (0, "")
            words = {"place": ordinal(place)}
            self.fields[f"cash_{place}"] = forms.CharField(
                label=_("%(place)s: cash") % words,
                initial=plain_amount(cents) if cents else "",
                max_length=24,
                required=False,
                widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
            )
            self.fields[f"trophy_{place}"] = forms.CharField(
                label=_("%(place)s: trophy") % words,
                initial=trophy,
                max_length=MAX_TROPHY_LETTERS,
                required=False,
                widget=forms.TextInput({"list": "trophies"}),
            )

    @property
    def conditions(self) -> list[forms.BoundField]:
        return [self[name] for name in _CONDITIONS]

    @property
    def offers_clubs(self) -> bool:
        return not self._no_clubs or bool(self["counted"].value())

    @property
    def places(self) -> tuple[list[_Place], list[_Place]]:
        """Those to show, and those behind "More places"."""
        numbers = range(1, MAX_PLACES + 1)
        rows = [(self[f"cash_{n}"], self[f"trophy_{n}"]) for n in numbers]
        used = [n for n, row in enumerate(rows, 1) if any(field.value() for field in row)]
        shown = max([_PLACES_SHOWN, *used])
        return rows[:shown], rows[shown:]

    @property
    def terms(self) -> dict[str, Any]:
        return {name: getattr(self.instance, name) for name in (*self.Meta.fields, "places")}

    def clean_name(self) -> str:
        return without_email(self.cleaned_data["name"])

    def clean_unrated(self) -> str:
        return str(self.cleaned_data["unrated"] or PrizeTerms.Unrated.BELOW)

    def clean_counted(self) -> int | None:
        counted: int | None = self.cleaned_data["counted"]
        if counted and self._no_clubs:
            raise forms.ValidationError(self._no_clubs)
        return counted

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        places = [
            [self._cents(f"cash_{n}"), typed.get(f"trophy_{n}", "")]
            for n in range(1, MAX_PLACES + 1)
        ]
        while places and not any(places[-1]):
            places.pop()
        self.instance.places = places
        if not self.errors:
            columns = {name: typed[name] for name in self.Meta.fields}
            if fault := fault_in(Prize(places=places, **columns)):
                raise forms.ValidationError(fault)
        return typed

    def _cents(self, name: str) -> int:
        if not (text := self.cleaned_data.get(name)):
            return 0
        known = self._list_currency or self.currency
        cents, currency = read_amount(text, known) or (None, "")
        if cents is None:
            self.add_error(name, _("Write an amount, such as 50 or 12.50."))
        elif cents > MAX_CENTS:
            self.add_error(name, _("That is more than a prize can be."))
        elif currency and known and currency.casefold() != known.casefold():
            sentence = _("The prizes are in %(currency)s. Write the amount alone.")
            self.add_error(name, sentence % {"currency": known})
        else:
            self.currency = self.currency or tidy(currency)
        return cents or 0


class PrizeRulesForm(RowForm[Tournament]):
    class Meta:
        model = Tournament
        fields = ("prize_currency", "prize_sharing", "several_trophies")
        widgets = {"prize_sharing": forms.RadioSelect}
        help_texts = {
            "prize_currency": gettext_lazy("A sign or a code, such as €, £, $ or CHF."),
            "prize_sharing": gettext_lazy("Nobody takes more than one cash prize."),
            "several_trophies": gettext_lazy(
                "Otherwise a player takes the one that is highest on the list."
            ),
        }

    def __init__(self, data: Any, rules: PrizeRules) -> None:
        super().__init__(data, Tournament(**{n: getattr(rules, n) for n in self.Meta.fields}))
