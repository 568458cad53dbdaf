"""A tournament's name, place, dates and clock."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.forms.base import DateInput, RowForm
from tournaments.models import Tournament


def default_name() -> str:
    return _("Club night, %(date)s") % {"date": date_format(timezone.localdate(), "j F")}


class DetailsForm(RowForm[Tournament]):
    class Meta:
        model = Tournament
        fields = (
            "name",
            "minutes",
            "increment",
            "category",
            "venue",
            "starts_on",
            "ends_on",
            "first_board",
            "short_names",
            "listed",
        )
        widgets = {"starts_on": DateInput(), "ends_on": DateInput()}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        fields = self.fields
        fields["name"].required = fields["first_board"].required = False
        fields["name"].widget.attrs["placeholder"] = default_name()
        fields["short_names"].help_text = _("For junior events: on every public page and sheet.")
        fields["listed"].help_text = _("Otherwise only those with the link or QR code can find it.")
        category = fields["category"]
        if isinstance(category, forms.ChoiceField):
            category.choices = [("", _("As the time suggests")), *Tournament.Category.choices]

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if "name" in typed:
            typed["name"] = typed["name"] or default_name()
        typed["first_board"] = typed.get("first_board") or 1
        if typed.get("increment") and not typed.get("minutes") and "minutes" not in self.errors:
            self.add_error("minutes", _("Give the minutes too, or leave the increment empty."))
        first, last = typed.get("starts_on"), typed.get("ends_on")
        if first and last and last < first:
            self.add_error("ends_on", _("The last day is before the first."))
        return typed
