"""One player's details."""

from __future__ import annotations

import re
from datetime import date
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import RowForm, without_email
from tournaments.models import Entrant, Player
from tournaments.text.names import fold


class _AgeField(forms.CharField):
    """Shows and reads "adult" in the reader's language."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": "20"}

    def prepare_value(self, value: Any) -> Any:
        return gettext("adult") if value == Player.ADULT else value

    def to_python(self, value: Any) -> str:
        age = super().to_python(value) or ""
        return Player.ADULT if fold(age) == fold(gettext("adult")) else age.lower()


class PlayerForm(RowForm[Player]):
    class Meta:
        model = Player
        fields = (
            "name",
            "rating",
            "club",
            "tag",
            "title",
            "federation",
            "fide_id",
            "k_factor",
            "sex",
            "birth_date",
            "age",
            "section",
            "national_id",
            "paid",
            "note",
        )
        field_classes = {"age": _AgeField}
        help_texts = {
            "tag": _("Any word to filter the standings by, such as U12."),
            "k_factor": _("For the estimated FIDE change. Without it, the usual one is taken."),
            "federation": _("Three letters, such as ENG."),
            "birth_date": _("Such as 2012-04-03, or the year alone. Never shown in public."),
            "age": _("Gives the age groups when there is no date of birth."),
            "note": _("Only organisers see it."),
        }

    def __init__(self, data: Any = None, row: Player | None = None, **options: Any) -> None:
        super().__init__(data, row, **options)
        for name in ("title", "sex"):
            column = Player._meta.get_field(name)
            assert isinstance(column, models.Field)
            self.choices(name).choices = column.get_choices(blank_choice=[("", "–")])

    def clean_name(self) -> str:
        return without_email(self.cleaned_data["name"])

    def clean_club(self) -> str:
        return without_email(self.cleaned_data["club"])

    def clean_federation(self) -> str:
        return clean_federation(self.cleaned_data["federation"])

    def clean_fide_id(self) -> str:
        fide_id: str = self.cleaned_data["fide_id"]
        if not re.fullmatch(r"[0-9]*", fide_id):
            raise forms.ValidationError(_("A FIDE ID is digits only."))
        return fide_id

    def clean_birth_date(self) -> str:
        born: str = self.cleaned_data["birth_date"]
        if not born or re.fullmatch(r"(19|20)[0-9]{2}", born):
            return born
        try:
            return date.fromisoformat(born).isoformat()
        except ValueError:
            raise forms.ValidationError(_("Write it as year-month-day: 2012-04-03.")) from None


class EntrantForm(RowForm[Entrant]):
    class Meta:
        model = Entrant
        fields = ("fixed_board", "house")
        help_texts = {
            "fixed_board": _("For someone who always needs the same board."),
            "house": _("Paired only when the field is odd, and left out of the places."),
        }


def clean_federation(code: str) -> str:
    if not re.fullmatch(r"([A-Za-z]{3})?", code):
        raise forms.ValidationError(_("A federation is three letters, such as ENG."))
    return code.upper()
