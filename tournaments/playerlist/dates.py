"""Dates of birth. Whether the day or the month comes first is settled for the whole list."""

import datetime
import re
import unicodedata

from django.utils.translation import gettext as _

from tournaments.playerlist.reading import ReadingState
from tournaments.text.names import fold

_TIME = re.compile(r"[T ]\d\d?:\d\d[\d:.]*( ?[AP]M)? ?(Z|UTC|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)[-/. ] ?(\d{4}|\d\d)")
_MONTHS = (
    "january januar janvier enero januari",
    "february februar fevrier febrero februari",
    "march marz mars marzo maart mrt mrz",
    "april avril abril",
    "may mai mayo mei",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto augustus",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def whole_number(text: str) -> str:
    """Undoes a spreadsheet's number format on a year or an age: 2016.0, 2,016 or 2.016E+03."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE]\+?0?[0-3]", text):
        return str(round(float(text.replace(",", "."))))
    found = re.fullmatch(r"([12])[,. ]?([09][0-9]{2})(?:[.,]0+)?", text)
    return found[1] + found[2] if found else text


def looks_like_date(text: str) -> bool:
    text = _TIME.sub("", text)
    written_out = _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text) or _with_month(text)
    return bool(written_out) and not text.isdigit()


def is_timestamp(text: str) -> bool:
    return bool(re.search(r"\d:\d\d", text)) and not re.search(r"[T ]00:00(:00)?\b", text)


def day_comes_first(dates: dict[int, str], reading: ReadingState) -> bool | None:
    """From the dates, by line, that can be read only one way; else by asking. None until then."""
    orders, unclear = set(), []
    for line, text in dates.items():
        if found := _YEAR_LAST.fullmatch(_TIME.sub("", text)):
            first, second = int(found[1]), int(found[3])
            if max(first, second) <= 12 and first != second:
                unclear.append((line, found[0], found[2]))
            elif min(first, second) <= 12 < max(first, second):
                orders.add("dmy" if first > 12 else "mdy")
    if not unclear:
        return True
    if not orders and all(separator == "." for _line, _text, separator in unclear):
        orders.add("dmy")  # nobody writes the month first with dots
    line, text, _separator = unclear[0]
    question = _("does the day or the month come first in %(date)s?") % {"date": text}
    choices = {"dmy": _("Day first"), "mdy": _("Month first")}
    answer = reading.ask("dates", line, question, choices, orders.pop() if len(orders) == 1 else "")
    return answer == "dmy" if answer else None


def read_birth_date(text: str, day_first: bool | None) -> str:
    """ "YYYY-MM-DD" or "YYYY", or "". Raises ValueError for an invalid or future date."""
    if re.fullmatch(r"0+([-/. ]0+){0,2}", text):  # how other programs write "unknown"
        return ""
    year, month, day = _parts(re.sub(r"\.0+$", "", _TIME.sub("", whole_number(text))), day_first)
    today = datetime.date.today()
    if year < 100:
        year += 2000 if 2000 + year < today.year else 1900
    date = datetime.date(year, month or 1, day or 1)
    if year < 1900 or date > today:
        raise ValueError(text)
    return date.isoformat() if month and day else str(year)


def _parts(text: str, day_first: bool | None) -> tuple[int, int, int]:
    if re.fullmatch(r"\d{4}", text):
        return int(text), 0, 0
    if re.fullmatch(r"\d{5}", text):  # a date cell that lost its format
        date = _SPREADSHEET_EPOCH + datetime.timedelta(int(text))
        return date.year, date.month, date.day
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in found.groups() if part)
        return year, month, day
    if found := _YEAR_LAST.fullmatch(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if month > 12 or (day <= 12 and day_first is False):
            day, month = month, day
        if day_first is None and day <= 12 and day != month:
            return year, 0, 0
        return year, month, day
    if parts := _with_month(text):
        return parts
    raise ValueError(text)


def _with_month(text: str) -> tuple[int, int, int] | None:
    numbers = re.findall(r"\d+", text)
    if len(numbers) != 2 or len(text) > 40:
        return None
    words = re.findall(r"[a-z]{3,}", fold(text))
    for word in reversed(words):  # a weekday comes earlier, and "mar." may be one
        for month, names in enumerate(_MONTHS, 1):
            if any(name.startswith(word) for name in names.split()):
                day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
                fits = len(day) <= 2 and len(year) in {2, 4}
                return (int(year), month, int(day)) if fits else None
    return None
