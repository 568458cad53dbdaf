"""The forms of an event's desk."""

from __future__ import annotations

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from festivals.models import Festival, Section
from festivals.overview import Overview
from festivals.splits import LONGEST_NAME
from tournaments.forms.base import DateInput, M, RowForm
from tournaments.forms.details import check_clock
from tournaments.forms.helpers import HelperForm
from tournaments.forms.occasions import dated_name_like
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.text.names import tidy


def rounds_due(data: QueryDict) -> dict[str, int]:
    found = re.findall(r"(\w+):([0-9]{1,4})\b", data.get("due", ""))
    return {slug: int(number) for slug, number in found}


class _Name(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class _EditForm(RowForm[M]):
    """`values` has only what was changed on this page, so it takes back nobody else's edit."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.show_hidden_initial = name in self._columns


class SectionForm(_EditForm[Section]):
    name = _Name(label=gettext_lazy("Section name"), max_length=LONGEST_NAME)

    class Meta:
        model = Section
        fields = ("name", "min_rating", "max_rating", "min_age", "max_age")

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        for low, high in (("min_rating", "max_rating"), ("min_age", "max_age")):
            if typed.get(low) and typed.get(high) and typed[low] > typed[high]:
                self.add_error(high, _("This is below the lower limit."))
        return typed


class SettingsForm(_EditForm[Festival]):
    """The event's own details. The other boxes apply to every section, unless left empty."""

    name = _Name(label=gettext_lazy("Event name"), max_length=100)
    rounds = forms.IntegerField(
        label=gettext_lazy("Swiss rounds"), min_value=1, max_value=MAX_SWISS_ROUNDS, required=False
    )
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes each"), min_value=1, max_value=600, required=False
    )
    increment = forms.IntegerField(
        label=gettext_lazy("Increment, seconds"), min_value=0, max_value=180, required=False
    )
    names = forms.ChoiceField(
        label=gettext_lazy("Names on public pages"),
        choices=[
            ("", gettext_lazy("As each section has them")),
            ("short", gettext_lazy("First name and initial only")),
            ("full", gettext_lazy("In full")),
        ],
        required=False,
    )

    class Meta:
        model = Festival
        fields = ("name", "venue", "starts_on", "ends_on", "listed")
        widgets = {"starts_on": DateInput(), "ends_on": DateInput()}

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        check_clock(self)
        self.check_days()
        return typed

    def details(self) -> dict[str, Any]:
        typed = self.cleaned_data
        details = {"short_names": typed["names"] == "short"} if typed["names"] else {}
        if typed["minutes"] or typed["increment"] is not None:
            details["increment"] = typed["increment"]
        return details | ({"minutes": typed["minutes"]} if typed["minutes"] else {})


class AddSectionForm(forms.Form):
    name = _Name(label=gettext_lazy("Name of the new section"), max_length=LONGEST_NAME)


class JoinForm(forms.Form):
    link = forms.CharField(
        label=gettext_lazy("Its organiser’s link"),
        help_text=gettext_lazy("It is at that tournament’s desk: “Show the organiser’s link”."),
        max_length=300,
    )
    title = _Name(
        label=gettext_lazy("Its name as a section"), max_length=LONGEST_NAME, required=False
    )

    def clean_link(self) -> str:
        if not (found := re.search("[0-9a-f]{32}", self.cleaned_data["link"])):
            raise forms.ValidationError(_("An organiser’s link has /key/ in it, and a long code."))
        return found[0]


class EventHelperForm(HelperForm):
    def __init__(self, data: Any, overview: Overview) -> None:
        super().__init__(data)
        self.fields["only"] = forms.TypedMultipleChoiceField(
            label=_("Only these sections"),
            help_text=_("With none ticked, the link is for all."),
            choices=[(part.tournament.pk, part.name) for part in overview.parts],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class NextTimeForm(forms.Form):
    name = _Name(label=gettext_lazy("Event name"), max_length=100)
    starts_on = forms.DateField(label=gettext_lazy("Date"), required=False, widget=DateInput())
    with_players = forms.BooleanField(
        label=gettext_lazy("Copy the players too, each in their present section"), required=False
    )

    def __init__(self, data: Any, earlier: Festival) -> None:
        today, made = timezone.localdate(), timezone.localdate(earlier.created_at)
        # A default name holds the date, so it is not carried over.
        self._name_on = dated_name_like(earlier.name, (made, earlier.starts_on or made))
        self._language = earlier.language
        name = "" if self._name_on else earlier.name
        super().__init__(data, initial={"name": name, "starts_on": today, "with_players": True})
        if self._name_on:
            self.fields["name"].required = False
            placeholder = self._name_on(today, self._language)
            self.fields["name"].widget.attrs["placeholder"] = placeholder

    def clean(self) -> None:
        typed = self.cleaned_data
        if self._name_on and typed.get("name") == "":
            typed["name"] = self._name_on(typed.get("starts_on"), self._language)
