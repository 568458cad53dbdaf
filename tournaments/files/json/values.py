"""The kinds of value in the JSON format: how each is written, and what may be read as one."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pairing.scoring import POINT
from tournaments.text.names import tidy

_MOST_NAMES_LISTED = 8
_MOST_POINTS = 99.9  # as in a rating report


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Kind:
    read: Callable[[Any], Any]  # raises ValidationError
    write: Callable[[Any], Any] = _unchanged


def whole(low: int = 0, high: int = 32_000) -> Kind:
    """The default fits a small integer column on every database, with room to increment."""

    def read(value: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            sentence = _("It must be a whole number from %(low)d to %(high)d.")
            raise ValidationError(sentence % {"low": low, "high": high})
        return value

    return Kind(read)


def optional(kind: Kind) -> Kind:
    return Kind(
        lambda value: None if value is None else kind.read(value),
        lambda value: None if value is None else kind.write(value),
    )


def list_of(kind: Kind, most: int) -> Kind:
    def read(values: Any) -> list[Any]:
        if not isinstance(values, list) or len(values) > most:
            raise ValidationError(_("It must be a list of at most %(most)d.") % {"most": most})
        return [kind.read(value) for value in values]

    return Kind(read, lambda values: [kind.write(value) for value in values])


def named(names: Mapping[str, str | None]) -> Kind:
    """`names` gives the format's word for each stored code."""
    codes = {name: code for code, name in names.items()}

    def read(value: Any) -> str:
        if not isinstance(value, str | None) or value not in codes:
            known = ", ".join(name or "null" for name in list(codes)[:_MOST_NAMES_LISTED])
            more = "…" if len(codes) > _MOST_NAMES_LISTED else "."
            raise ValidationError(_("It must be one of: %(names)s") % {"names": known + more})
        return codes[value]

    return Kind(read, names.__getitem__)


def words(*names: str, or_none: bool = False) -> Kind:
    """Codes that are stored as the format spells them."""
    return named({name: name for name in names} | ({"": None} if or_none else {}))


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValidationError(_("It must be true or false."))
    return value


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise ValidationError(_("It must be text, in quotation marks."))
    return value


def _lines(value: Any) -> str:
    return "\n".join(map(tidy, _string(value).splitlines()))


def _digits(value: Any) -> str:
    if not re.fullmatch("[0-9]*", _string(value)):
        raise ValidationError(_("It must be digits only."))
    return str(value)


def _member_key(value: Any) -> str:
    if not re.fullmatch("[0-9A-Za-z_-]+", _string(value)):
        raise ValidationError(_("It must be letters, digits and hyphens only."))
    return str(value)


def _day(value: Any) -> date:
    try:
        return date.fromisoformat(_string(value))
    except ValueError:
        raise ValidationError(_("It must be a date such as 2026-04-03.")) from None


def _birth(value: Any) -> str:
    return value if re.fullmatch("([0-9]{4})?", _string(value)) else _day(value).isoformat()


def _moment(value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(_string(value))
        if moment.tzinfo and 1970 < moment.year < 9000:
            return moment.astimezone(UTC)
    except ValueError:
        pass
    raise ValidationError(_("It must be a time such as 2026-04-03T19:30:00+00:00."))


def points_up_to(most: float) -> Kind:
    """Stored in tenths."""

    def read(value: Any) -> int:
        if type(value) in (int, float) and 0 <= value <= most:
            tenths: int = round(value * POINT)
            if tenths / POINT == value:
                return tenths
        sentence = _("It must be a number of points with one decimal at most, such as 0.5.")
        raise ValidationError(sentence)

    return Kind(read, lambda tenths: tenths / POINT if tenths % POINT else tenths // POINT)


FLAG = Kind(_flag)
TEXT = Kind(lambda value: tidy(_string(value)))
LINES = Kind(_lines, _lines)
DIGITS = Kind(_digits)
MEMBER_KEY = Kind(_member_key)  # it is part of an address
DAY = Kind(_day, date.isoformat)
BIRTH = Kind(_birth)
MOMENT = Kind(_moment, lambda moment: moment.astimezone(UTC).isoformat())
POINTS = points_up_to(_MOST_POINTS)
