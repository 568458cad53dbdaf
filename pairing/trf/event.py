"""The header records, and dates as the different programs spell them."""

from __future__ import annotations

import re
from datetime import date

from pairing.trf.causes import Cause
from pairing.trf.report import DateOrText, Event, Notice
from pairing.trf.source import TrfLine, TrfSource, quoted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMERIC = re.compile(r"([0-9]{1,4})[-./ ]+([0-9]{1,2})[-./ ]+([0-9]{1,4})\.?")
_MONTH_FIRST = re.compile(r"([a-z]{3})[a-z]*\.? ([0-9]{1,2}),? ([0-9]{4})")
_DAY_FIRST = re.compile(r"([0-9]{1,2})\.?[- ]([a-z]{3})[a-z]*\.?[- ]([0-9]{4})")


def read_event(source: TrfSource) -> Event:
    def text(code: str) -> str:
        return next((line.value for line in source.take(code) if line.value), "")

    def day(code: str) -> DateOrText:
        lines = [line for line in source.take(code) if line.value]
        return read_date(source, lines[0], lines[0].value) if lines else ""

    source.take("062", "072", "082", "172", "801", "802")  # these only repeat other records
    start = day("042")
    return Event(
        name=text("012"),
        city=text("022"),
        federation=text("032"),
        start=start,
        end=day("052"),
        round_dates=_round_dates(source, start),
        chief_arbiter=text("102"),
        deputies=tuple(line.value for line in source.take("112") if line.value),
        time_control=text("122"),
        time_control_code=text("222"),
        kind=text("092"),
        system=text("192").upper(),
        program=text("182"),
    )


def read_date(source: TrfSource, line: TrfLine, text: str) -> DateOrText:
    when = parse_date(text)
    match = _NUMERIC.fullmatch(text)
    # With dots the day always comes first. With slashes, US files put the month first.
    ambiguous = match and len(match[3]) == 4 and "." not in text
    if ambiguous and isinstance(when, date) and when.month != when.day <= 12:
        day = f"{when:%Y/%m/%d}"
        cause = Cause("%(text)s was read day first, as %(date)s", text=quoted(text), date=day)
        source.warn(Notice.DATE_GUESSED, line, cause)
    return when


def parse_date(text: str) -> DateOrText:
    """A date if the text is one with its year in full; otherwise the text."""
    if match := _NUMERIC.fullmatch(text):
        first, month, last = match.groups()
        if len(first) == 4:
            return _date(first, month, last) or text
        if len(last) == 4:
            return _date(last, month, first) or _date(last, first, month) or text
    elif (match := _MONTH_FIRST.fullmatch(text.lower())) and match[1] in _MONTHS:
        return _date(match[3], _MONTHS.index(match[1]) + 1, match[2]) or text
    elif (match := _DAY_FIRST.fullmatch(text.lower())) and match[2] in _MONTHS:
        return _date(match[3], _MONTHS.index(match[2]) + 1, match[1]) or text
    return text


def parse_round_date(text: str, start: DateOrText) -> DateOrText:
    """`YY/MM/DD`; or `DD.MM.YY`, as old reports have it, if that fits the event's start."""
    match = _NUMERIC.fullmatch(text)
    if not match or not len(match[1]) == len(match[3]) == 2:
        return parse_date(text)
    first, month, last = match.groups()
    standard, old = (
        _date(_four_digit_year(first), month, last),
        _date(_four_digit_year(last), month, first),
    )
    if old and isinstance(start, date) and 0 <= (old - start).days <= 366:
        return standard if standard and 0 <= (standard - start).days <= 366 else old
    return standard or old or text


def _round_dates(source: TrfSource, start: DateOrText) -> tuple[DateOrText, ...]:
    for line in source.take("132"):
        if line.columns(4, 90):  # the dates are not in their columns, so go by their order
            words = line.value.split()
        else:
            words = [line.columns(at - 1, at + 8) for at in range(92, len(line.text) + 2, 10)]
        while words and not words[-1]:
            words.pop()
        line.check_round_limit(len(words))
        if words:
            return tuple(parse_round_date(word, start) for word in words)
    return ()


def _four_digit_year(year: str) -> str:
    return ("19" if year >= "70" else "20") + year


def _date(year: str, month: str | int, day: str) -> date | None:
    try:
        return date(int(year), int(month), int(day)) if int(year) >= 1000 else None
    except ValueError:
        return None
