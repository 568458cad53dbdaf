"""Amounts of prize money and places, as they are typed and shown."""

import re

from django.utils.translation import gettext as _

from tournaments.text.currencies import is_currency
from tournaments.text.localised import grouped, with_sign

# A separator before three digits parts thousands, and one before fewer parts the cents.
_AMOUNT = re.compile(
    r"(?P<before>[^\d.,+−-]{0,5}|Rs\.|Fr\.|kr\.) ?"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[.,'’ ])(?:[0-9]{2,3}(?P=mark))*[0-9]{3}|[0-9]{1,12})"
    r"(?:(?!(?P=mark))[.,](?P<cents>[0-9]{1,2}|[-–]{1,2}))?"
    r" ?(?P<after>[^\d.,\s-]{0,5}|kr\.)"
)


def read_amount(text: str, known: str = "") -> tuple[int, str] | None:
    """The cents and the currency in "1,000", "12,50 €" or "£7.5". None if it is no amount.

    `known` is the list's currency, which may be any word.
    """
    match = _AMOUNT.fullmatch(" ".join(text.split()))
    if match is None or (match["before"] and match["after"]):
        return None
    cents = (match["cents"] or "").strip("-–").ljust(2, "0")
    currency = (match["before"] or match["after"]).strip()
    is_usual = is_currency(currency) and currency != "¢"  # "50¢" is not 50
    if currency and not is_usual and currency.casefold() != known.casefold():
        return None
    return int(re.sub(r"\D", "", match["whole"]) + cents), currency


def plain_amount(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}".removesuffix(".00")


def money(cents: int, currency: str) -> str:
    """A word stands after the amount, and a sign where the language puts it."""
    amount = grouped(plain_amount(cents))
    if currency[-1:].isalpha():
        return f"{amount}\xa0{currency}"
    return with_sign(amount, currency) if currency else amount


def ordinal(place: int) -> str:
    """For the places of a prize, which end at 20."""
    # Translators: the ordinal of a place in a prize list, standing alone.
    first = {1: _("1st"), 2: _("2nd"), 3: _("3rd")}
    # Translators: the ordinal of a place from 4 to 20.
    return first.get(place) or _("%(place)dth") % {"place": place}


def place_title(place: int, *, joint: bool, on_points: bool) -> str:
    """For a certificate. The first three are whole, as some languages inflect their ordinals."""
    if on_points:
        first = (_("Joint 1st on points"), _("Joint 2nd on points"), _("Joint 3rd on points"))
        # Translators: %(place)s is an ordinal from "4th" on.
        later = _("Joint %(place)s on points")
    elif joint:
        first = (_("Joint 1st place"), _("Joint 2nd place"), _("Joint 3rd place"))
        # Translators: %(place)s is an ordinal from "4th" on.
        later = _("Joint %(place)s place")
    else:
        first = (_("1st place"), _("2nd place"), _("3rd place"))
        # Translators: %(place)s is an ordinal from "4th" on.
        later = _("%(place)s place")
    return first[place - 1] if place <= len(first) else later % {"place": ordinal(place)}
