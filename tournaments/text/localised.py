"""Dates, numbers, money and the order of names, as the reader's language has them."""

from datetime import date, datetime, time
from fractions import Fraction
from functools import cache
from math import ceil

from babel import Locale
from babel.dates import format_date, format_skeleton
from django.conf import settings
from django.utils.formats import date_format, get_format, number_format
from django.utils.translation import get_language, pgettext, to_locale

from tournaments.text.names import fold

# The styles are CLDR's skeletons and lengths. English has fewer commas than CLDR gives it.
_IN_ENGLISH = {
    "Hm": "H:i",
    "MMMd": "j M",
    "MMMEd": "D j M",
    "MMMMd": "j F",
    "MMMMEd": "l j F",
    "yMMMd": "j M Y",
    "yMMMEd": "D j M Y",
    "long": "j F Y",
    "full": "l j F Y",
}


def written(when: date | time | None, style: str) -> str:
    """A day or a time. A moment must be in local time already."""
    if not when:
        return ""
    if isinstance(when, time):
        when = datetime.combine(date.today(), when)
    locale = _locale(get_language())
    if locale.language == "en":
        return date_format(when, _IN_ENGLISH[style])
    if style in ("long", "full"):
        return format_date(when, style, locale)
    return format_skeleton(style, when, locale=locale)


def with_time(moment: datetime, style: str) -> str:
    return f"{written(moment, style)}, {written(moment, 'Hm')}"


def colon() -> str:
    # Translators: French puts a no-break space before it.
    return pgettext("after a label", ":")


def decimal(number: str) -> str:
    """From a number that Python has formatted: "2.75" gives "2,75" in German."""
    return number.replace(".", get_format("DECIMAL_SEPARATOR"))


def grouped(number: int | str) -> str:
    """With a separator between thousands, so not for a rating, a year or an ID."""
    return number_format(number, use_l10n=True, force_grouping=True)


def plural_count(number: Fraction) -> int:
    """What to give `ngettext`, which takes only whole numbers. French has 1½ in the singular."""
    if 1 < number < 2 and _locale(get_language()).plural_form(float(number)) == "one":
        return 1
    return ceil(number)


def with_sign(amount: str, sign: str) -> str:
    """Such as "€50" in English, "50 €" in German and "€ 50" in Dutch."""
    pattern = _locale(get_language()).currency_formats["standard"]
    before, after = (each[0].replace("¤", sign) for each in (pattern.prefix, pattern.suffix))
    return f"{before}{amount}{after}"


def name_order(name: str, folded: str = "") -> str:
    """The key for a list of names that people read. Never for seeding, which uses `fold` alone."""
    # Accents make no difference in our languages, except that Spanish has ñ as a letter after n.
    if "ñ" in name.casefold() and _locale(get_language()).language == "es":
        return fold(name.casefold().replace("ñ", "n~"))
    return folded or fold(name)


@cache
def _locale(language: str | None) -> Locale:
    return Locale.parse(to_locale(language or settings.LANGUAGE_CODE))
