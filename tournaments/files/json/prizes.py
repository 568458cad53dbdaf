"""The places of a prize, in the JSON format."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tournaments.files.json.values import TEXT, Kind, list_of, whole
from tournaments.models.prize_terms import MAX_CENTS, MAX_PLACES, MAX_TROPHY_LETTERS

_CENTS = whole(0, MAX_CENTS)


def _read_place(value: Any) -> list[Any]:
    if not isinstance(value, dict) or value.keys() - {"cents", "trophy"}:
        raise ValidationError(_("A place is an object with “cents”, “trophy” or both."))
    trophy = TEXT.read(value.get("trophy", ""))
    if len(trophy) > MAX_TROPHY_LETTERS:
        sentence = _("The name of a trophy has at most %(most)d characters.")
        raise ValidationError(sentence % {"most": MAX_TROPHY_LETTERS})
    return [_CENTS.read(value.get("cents", 0)), trophy]


def _write_place(place: list[Any]) -> dict[str, Any]:
    return {name: value for name, value in zip(("cents", "trophy"), place, strict=True) if value}


PLACES = list_of(Kind(_read_place, _write_place), MAX_PLACES)
