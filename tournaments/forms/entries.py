"""The entry fee, the sign-up form, and what the organiser has that form ask."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.actions.entrants.sign_ups import rounds_for_byes
from tournaments.event import Event
from tournaments.forms.base import RowForm
from tournaments.forms.desk import SignUpForm
from tournaments.forms.listed_sign_up import ListedSignUp
from tournaments.models import SignUp, Tournament
from tournaments.text.localised import written
from tournaments.text.timetables import LAST_DAY, starts_of

_OLDEST = 119
_ASKED = ("club", "birth_date", "fide_id", "national_id")  # each has a column `asks_NAME`


class FeeForm(RowForm[Tournament]):
    class Meta:
        model = Tournament
        fields = ("fee",)
        help_texts = {"fee": _("Such as £10 or 12,50 €. No payment is taken here.")}


class _MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"


class SignUpSettingsForm(RowForm[Tournament]):
    class Meta:
        model = Tournament
        fields = (
            *(f"asks_{name}" for name in _ASKED),
            "most_byes_asked",
            "most_entries",
            "sign_up_closes_at",
        )
        widgets = {"sign_up_closes_at": _MomentInput(format="%Y-%m-%dT%H:%M")}
        help_texts = {
            "most_byes_asked": _("Leave it empty not to ask. Approving a sign-up books its byes."),
            "most_entries": _("Counts the list and those waiting. You can still add more."),
        }

    def __init__(self, data: Any, events: Sequence[Event]) -> None:
        """It opens with the values of the first."""
        super().__init__(data, events[0].tournament)
        now = gettext("By this server’s clock, on which it is now %(time)s.")
        self.fields["sign_up_closes_at"].help_text = now % {
            "time": written(timezone.localtime(), "Hm")
        }
        if closes := self.initial["sign_up_closes_at"]:
            self.initial["sign_up_closes_at"] = timezone.make_naive(closes)
        if not any(event.phase.format.takes_requested_byes for event in events):
            del self.fields["most_byes_asked"]

    def questions(self) -> dict[str, Any]:
        """Changed or not."""
        return {
            name: value for name, value in self.cleaned_data.items() if name.startswith("asks_")
        }

    def clean_sign_up_closes_at(self) -> datetime | None:
        closes: datetime | None = self.cleaned_data["sign_up_closes_at"]
        if closes and not 2000 <= closes.year <= LAST_DAY.year:
            raise forms.ValidationError(_("Check the year."))
        return closes


class EntryForm(SignUpForm):
    """Shows what any of `events` asks for, and holds the answers to the rules of the `chosen`."""

    byes = forms.TypedMultipleChoiceField(
        label=_("Half-point byes"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta(SignUpForm.Meta):
        fields = ("name", "rating", *_ASKED)  # type: ignore[assignment]
        help_texts = SignUpForm.Meta.help_texts | {
            "birth_date": _("Such as 2014. Only the age group is shown in public."),
            "national_id": _("Your number with the national federation."),
        }
        widgets = SignUpForm.Meta.widgets | {
            "birth_date": forms.TextInput({"inputmode": "numeric"}),
            "fide_id": forms.TextInput({"inputmode": "numeric"}),
        }

    def __init__(self, data: Any, events: Sequence[Event], chosen: Event | None) -> None:
        self.listed = ListedSignUp(data, chosen or events[0]) if events else None
        data = self.listed.filled_data() if self.listed else data
        super().__init__(data)
        self._chosen = chosen
        for name in _ASKED:
            if _asks(events, name) == {Tournament.Asks.NO}:
                # A page opened while it was still asked for may have an answer.
                if not (data and data.get(name)):
                    del self.fields[name]
            else:
                asks = _asks([chosen] if chosen else events, name)
                self.fields[name].required = asks == {Tournament.Asks.REQUIRED}
        self._offer_byes(events)

    def _offer_byes(self, events: Sequence[Event]) -> None:
        rounds = sorted({number for event in events for number in rounds_for_byes(event)})
        if not (rounds or "byes" in self.data):
            del self.fields["byes"]
            return
        timetables = {tuple(event.tournament.timetable) for event in events}
        starts = starts_of(timetables.pop()) if len(timetables) == 1 else {}
        titles = {number: gettext("Round %(number)d") % {"number": number} for number in rounds}
        field = self.choices("byes")
        if len(labels := {str(e.phase.format.absences.at_sign_up) for e in events}) == 1:
            field.label = labels.pop()
        field.choices = [(n, f"{t} · {starts[n]}" if n in starts else t) for n, t in titles.items()]
        field.error_messages["invalid_choice"] = gettext(
            "A bye can no longer be asked for in round %(value)s."
        )
        most = max((event.tournament.most_byes_asked or 0 for event in events), default=0)
        field.help_text = ngettext(
            "Tick a round that you cannot play, if any: %(most)d at most.",
            "Tick the rounds that you cannot play, if any: %(most)d at most.",
            most,
        ) % {"most": most}

    def clean_name(self) -> str:
        name = super().clean_name()
        if self.listed and self.listed.needs_an_answer:
            raise forms.ValidationError(
                _("Pick yourself below if you are there, and send it again.")
            )
        return name

    def clean_birth_date(self) -> str:
        born: str = self.cleaned_data["birth_date"]
        year = timezone.localdate().year
        if born and not (re.fullmatch("[0-9]{4}", born) and year - _OLDEST <= int(born) < year):
            raise forms.ValidationError(_("Write the year alone, in four figures, such as 2014."))
        return born

    def clean_fide_id(self) -> str:
        fide_id: str = self.cleaned_data["fide_id"].replace(" ", "")
        if not re.fullmatch("[0-9]*", fide_id):
            raise forms.ValidationError(_("A FIDE ID is digits only."))
        return fide_id

    def clean_byes(self) -> list[int]:
        byes = sorted(set(self.cleaned_data["byes"]))
        if byes and self._chosen:
            most, offered = self._chosen.tournament.most_byes_asked, rounds_for_byes(self._chosen)
            if missing := [number for number in byes if number not in offered]:
                sentence = gettext("This section has no byes to ask for in round %(number)d.")
                raise forms.ValidationError(sentence % {"number": missing[0]})
            if len(byes) > (most or 0):
                # Translators: the rounds in which a player asks for a bye.
                raise forms.ValidationError(gettext("Tick %(most)d at most.") % {"most": most})
        return byes

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in ("rating", *_ASKED) if name in self.fields]

    def row(self) -> SignUp:
        columns = self.cleaned_data.keys() & {"name", "rating", "byes", *_ASKED}
        return SignUp(**{name: self.cleaned_data[name] for name in columns})


def _asks(events: Sequence[Event], name: str) -> set[str]:
    return {getattr(event.tournament, f"asks_{name}") for event in events}
