"""Next week's tournament: the few things that usually differ from this week's."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.event import Event
from tournaments.forms.base import DateInput
from tournaments.forms.details import default_name
from tournaments.forms.occasions import dated_name_like
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.text.names import tidy

_A_WEEK = timedelta(days=7)
_LAST_DAY = date(9000, 1, 1)  # leaves room to add to a date


class NextWeekForm(forms.Form):
    name = forms.CharField(label=_("Tournament name"), max_length=100, required=False)
    starts_on = forms.DateField(label=_("Date"), required=False, widget=DateInput())
    planned_rounds = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Leave it empty to suit the number who play."),
        min_value=1,
        max_value=MAX_SWISS_ROUNDS,
        required=False,
    )

    def __init__(self, data: Any, earlier: Event) -> None:
        self._earlier = tournament = earlier.tournament
        first = earlier.phases[0]
        today = timezone.localdate()
        day = max(today, min(tournament.starts_on or today, _LAST_DAY) + _A_WEEK)
        # A default name holds the date, so it is not carried over.
        days = (timezone.localdate(tournament.created_at), tournament.starts_on or today)
        dated = dated_name_like(tournament.name, days)
        self._name_on = dated or default_name
        initial = {
            "name": "" if dated else tournament.name,
            "starts_on": day,
            "planned_rounds": first.stage.planned_rounds,
        }
        super().__init__(data, initial=initial)
        self.fields["name"].widget.attrs["placeholder"] = self._name_on(day, tournament.language)
        if "planned_rounds" not in first.format.settings:
            del self.fields["planned_rounds"]
        self.fields["entrants"] = forms.TypedMultipleChoiceField(
            label=_("Teams") if tournament.for_teams else _("Players"),
            help_text=_("Untick those who will not come. You can add others afterwards."),
            choices=[(competitor.id, competitor.name) for competitor in earlier.alphabetical],
            initial=list(earlier.competitors),
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": _("The list has changed. Check it, and try again.")},
        )

    def details(self) -> dict[str, Any]:
        """An event of several days keeps its length."""
        day, earlier = self.cleaned_data["starts_on"], self._earlier
        last = None
        if day and earlier.starts_on and earlier.ends_on:
            last = day + min(earlier.ends_on - earlier.starts_on, date.max - day)
        name = tidy(self.cleaned_data["name"]) or self._name_on(day, earlier.language)
        return {"name": name, "starts_on": day, "ends_on": last}

    def rules(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.fields.keys() & {"planned_rounds"}}
