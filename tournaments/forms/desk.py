"""The small forms of the arbiter's desk."""

from __future__ import annotations

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import RowForm, without_email
from tournaments.models import Entrant, KeepApart, SignUp, Stage, Tournament
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.text.names import fold, tidy

_LONGEST_ID = 18


def numbers(values: list[str]) -> list[int]:
    """The values that can be an id or a round number. Our pages send no others."""
    return [int(v) for v in values if v.isascii() and v.isdigit() and len(v) <= _LONGEST_ID]


def ticked(data: QueryDict, name: str) -> list[int]:
    return numbers(data.getlist(name))


class SignUpForm(RowForm[SignUp]):
    class Meta:
        model = SignUp
        fields = ("name", "rating", "club")
        labels = {"name": _("Your name")}
        help_texts = {"rating": _("If you have one.")}
        widgets = {"name": forms.TextInput({"autocomplete": "name"})}

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not any(letter.isalpha() for letter in fold(name)):
            raise forms.ValidationError(_("Please type your name."))
        return without_email(name)

    def clean_club(self) -> str:
        return without_email(tidy(self.cleaned_data["club"]))


class KeepApartForm(RowForm[KeepApart]):
    last_round = forms.IntegerField(
        label=_("Up to round"),
        help_text=_("Leave it empty for every round."),
        required=False,
        min_value=1,
        max_value=MAX_SWISS_ROUNDS,
    )

    class Meta:
        model = KeepApart
        fields = ("name",)
        help_texts = {"name": _("Optional, such as “Ruiz family”. Never shown in public.")}


class ClubsApartForm(RowForm[Stage]):
    class Meta:
        model = Stage
        fields = ("clubs_apart_rounds",)
        help_texts = {"clubs_apart_rounds": _("From round 1. With 0 they may always meet.")}


class FirstBoardForm(RowForm[Tournament]):
    class Meta:
        model = Tournament
        fields = ("first_board",)


class FixedBoardForm(RowForm[Entrant]):
    who = forms.TypedChoiceField(label=_("Who"), coerce=int)

    class Meta:
        model = Entrant
        fields = ("fixed_board",)
        labels = {"fixed_board": _("Board")}

    def __init__(self, data: Any, names: dict[int, str]) -> None:
        super().__init__(data)
        who = self.fields["who"]
        assert isinstance(who, forms.ChoiceField)
        who.choices = [("", "–"), *names.items()]
        self.fields["fixed_board"].required = data is None or "release" not in data
