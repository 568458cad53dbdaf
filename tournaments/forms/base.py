"""What the forms share."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import Any, Generic, TypeVar

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from tournaments.playerlist.details import EMAIL
from tournaments.text.names import tidy

M = TypeVar("M", bound=models.Model)


def without_email(text: str) -> str:
    """For what is shown in public."""
    if EMAIL.search(text):
        raise forms.ValidationError(_("Leave out the e-mail address: everyone will see this."))
    return text


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class RowForm(forms.ModelForm, Generic[M]):  # type: ignore[type-arg]  # generic only in the stubs
    """Checks values against a table's columns. It never saves: actions do.

    Give it a `row` to start from. It works on a copy, as the rows of an event are shared.
    """

    instance: M
    suggested: Mapping[str, Any] = {}  # for the fields that are left blank

    def __init__(self, data: Any = None, row: M | None = None, **options: Any) -> None:
        instance = None
        if row is not None:
            columns = {c.attname: getattr(row, c.attname) for c in row._meta.concrete_fields}
            instance = type(row)(**columns)
        super().__init__(data, instance=instance, **options)
        for name, field in self.fields.items():
            is_number = isinstance(field.widget, forms.NumberInput)
            for validator in _validators(self.instance, name) if is_number else ():
                if bound := {"min_value": "min", "max_value": "max"}.get(validator.code):
                    field.widget.attrs[bound] = validator.limit_value

    def clean(self) -> dict[str, Any]:
        blank = (name for name in self.suggested if self[name].data in (None, ""))
        self.cleaned_data.update({name: self.suggested[name] for name in blank})
        for name, value in self.cleaned_data.items():
            if isinstance(value, str) and not isinstance(self.fields[name].widget, forms.Textarea):
                self.cleaned_data[name] = tidy(value)
        return self.cleaned_data

    def choices(self, name: str) -> forms.ChoiceField:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        return field

    def keep_if_blank(self, *names: str) -> None:
        """A field left empty keeps the value it started with. A 0 is not empty."""
        for name in names:
            if self.cleaned_data.get(name) in (None, ""):
                self.cleaned_data[name] = self.initial[name]

    def check_days(self) -> None:
        """A last day that was left alone moves along with a first day that has passed it."""
        first, last = self.cleaned_data.get("starts_on"), self.cleaned_data.get("ends_on")
        if not (first and last and last < first):
            return
        was = self.initial.get("starts_on")
        if was and was <= last and "ends_on" not in self.changed_data:
            self.cleaned_data["ends_on"] = first + min(last - was, date.max - first)
            self.changed_data.append("ends_on")
        else:
            self.add_error("ends_on", _("The last day is before the first."))

    def disable(self, names: set[str]) -> None:
        """Whatever is posted, these fields keep their values."""
        for name in names & self.fields.keys():
            self.fields[name].disabled = True

    def validate_unique(self) -> None:
        """The action checks uniqueness, under the lock."""

    def values(self) -> dict[str, Any]:
        """The columns that the user changed."""
        return {
            name: getattr(self.instance, name)
            for name in self.changed_data
            if name in self._columns
        }

    @property
    def _columns(self) -> set[str]:
        return {column.name for column in self.instance._meta.concrete_fields}


def _validators(row: models.Model, name: str) -> list[Any]:
    column = next((c for c in row._meta.concrete_fields if c.name == name), None)
    # Reversed so that our limits win: Django appends the database's far wider ones.
    return [v for v in reversed(column.validators) if hasattr(v, "limit_value")] if column else []
