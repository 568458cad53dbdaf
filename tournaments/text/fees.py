"""An entry fee as the organiser writes it, such as "£10" or "12,50 €". Totals are written alike."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tournaments.text.currencies import is_currency

_SMALL_CHANGE = ("p", "c", "ct")
_FEE = re.compile(
    r"(?P<before>(?:[^\d\-−+.,]{1,4}(?:\. |(?<=[a-z])\.)?)?)"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<groups>[ ,.'’])[0-9]{3}(?:(?P=groups)[0-9]{3})?|[0-9]{1,9})"
    r"(?:(?P<point>[.,])(?P<part>[0-9]{1,2}))?"
    r"(?P<after>(?:[^\d.,]\D{0,7})?)"
)


@dataclass(frozen=True)
class Money:
    hundredths: int
    before: str = ""  # the currency, on whichever side it was written
    after: str = ""
    point: str = "."
    groups: str = ""  # the thousands separator

    def __str__(self) -> str:
        whole, part = divmod(self.hundredths, 100)
        figures = f"{whole:,}".replace(",", self.groups) + (
            f"{self.point}{part:02}" if part else ""
        )
        return f"{self.before}{figures}{self.after}"

    def __bool__(self) -> bool:
        return bool(self.hundredths)

    def __mul__(self, count: int) -> Money:
        return replace(self, hundredths=self.hundredths * count)

    def __add__(self, other: Money) -> Money:
        return replace(self, hundredths=self.hundredths + other.hundredths)

    @property
    def currency(self) -> str:
        return (self.before + self.after).replace(" ", "").casefold()


def read_fee(text: str) -> Money:
    """No text is no fee."""
    found = _FEE.fullmatch(text or "0")
    if not found or (found["point"] and found["point"] == found["groups"]):
        raise ValidationError(_("Write one amount, such as 10, £7.50 or 12,50 €."))
    groups = found["groups"] or ""
    whole, part = found["whole"].replace(groups, ""), (found["part"] or "").ljust(2, "0")
    point = found["point"] or ("," if groups == "." else ".")
    return Money(int(whole + part), found["before"], found["after"], point, groups)


def validate_fee(text: str) -> None:
    """The totals repeat any word beside the amount, so "5 each" would add up to "50 each"."""
    fee = read_fee(text)
    for word in (fee.before.strip(), fee.after.strip()):
        if any(map(str.isalpha, word)) and not (is_currency(word) or word in _SMALL_CHANGE):
            sentence = _("“%(word)s” is not known as a currency. Write the amount without it.")
            raise ValidationError(sentence % {"word": word})
