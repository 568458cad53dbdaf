"""What a rating officer asks about the event."""

from __future__ import annotations

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.event import Event
from tournaments.forms.base import DateInput, RowForm
from tournaments.forms.player import clean_federation
from tournaments.models import Tournament
from tournaments.text.names import tidy


class ReportDetailsForm(RowForm[Tournament]):
    class Meta:
        model = Tournament
        fields = (
            "venue",
            "federation",
            "starts_on",
            "ends_on",
            "arbiter",
            "deputies",
            "rate_of_play",
        )
        labels = {"venue": _("Town or venue"), "starts_on": _("First day")}
        widgets = {
            "starts_on": DateInput(),
            "ends_on": DateInput(),
            "deputies": forms.Textarea({"rows": 2}),
        }
        help_texts = {
            "federation": _("Three letters, such as ENG."),
            "arbiter": _("With the FIDE ID in brackets, if there is one."),
            "deputies": _("One a line."),
            "rate_of_play": _("Such as: 90 minutes, plus 30 seconds a move."),
        }

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, event.tournament)
        self._published = event.published
        self._rounds = {f"round_{s.number}": s for s in event.phase.flow.shown(event.published)}
        for name, sheet in self._rounds.items():
            self.fields[name] = forms.DateField(
                label=sheet.title, initial=sheet.round.date, required=False, widget=DateInput()
            )

    def round_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._rounds]

    def round_dates(self) -> dict[int, date | None]:
        """Those that were changed. A round published since the page was opened keeps its own."""
        sent = [name for name in self.changed_data if name in self._rounds and name in self.data]
        dates = {self._rounds[name]: self.cleaned_data[name] for name in sent}
        return {s.number: dates[s.shown] for s in self._published if s.shown in dates}

    def clean_federation(self) -> str:
        return clean_federation(self.cleaned_data["federation"])

    def clean_deputies(self) -> str:
        return "\n".join(filter(None, map(tidy, self.cleaned_data["deputies"].splitlines())))

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        self.check_days()
        return typed
