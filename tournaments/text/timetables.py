"""A stored timetable: for each round "2026-04-03T14:00", a day alone, or an empty text.

Times are those on the hall's clock. They have no zone, so they read the same on any server.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tournaments.text.localised import with_time, written

MAX_TIMETABLED_ROUNDS = 99
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2999, 12, 31)


@dataclass(frozen=True)
class Start:
    """When a round begins."""

    day: date
    time: time | None = None

    def __str__(self) -> str:
        return with_time(self.moment, "MMMEd") if self.time else written(self.day, "MMMEd")

    @property
    def stored(self) -> str:
        return f"{self.day}T{self.time:%H:%M}" if self.time else str(self.day)

    @property
    def moment(self) -> datetime:
        return datetime.combine(self.day, self.time or time.min)

    def __add__(self, interval: timedelta) -> Start:
        later = self.moment + interval
        return Start(later.date(), self.time and later.time())


def read_start(text: str) -> Start:
    if re.fullmatch(r"\d{4}-\d\d-\d\d(T\d\d:\d\d)?", text, re.ASCII):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            if FIRST_DAY <= moment.date() <= LAST_DAY:
                return Start(moment.date(), moment.time() if "T" in text else None)
    raise ValidationError(_("It must be a start such as 2026-04-03T14:00, or a date alone."))


def starts_of(timetable: Sequence[str]) -> dict[int, Start]:
    """By round number."""
    return {number: read_start(text) for number, text in enumerate(timetable, 1) if text}


def timetable_of(starts: Mapping[int, Start]) -> list[str]:
    return [starts[n].stored if n in starts else "" for n in range(1, max(starts, default=0) + 1)]


def day_of_round(timetable: Sequence[str], number: int) -> date | None:
    text = timetable[number - 1] if number <= len(timetable) else ""
    return read_start(text).day if text else None


def moved(timetable: Sequence[str], old: date | None, new: date | None) -> list[str]:
    """For a tournament whose first day changes. Empty if that cannot be worked out."""
    starts = starts_of(timetable)
    if not (old and new and starts and _in_range([old, new])):
        return []
    later = {number: start + (new - old) for number, start in starts.items()}
    return timetable_of(later) if _in_range(start.day for start in later.values()) else []


def _in_range(days: Iterable[date]) -> bool:
    return all(FIRST_DAY <= day <= LAST_DAY for day in days)


def validate_timetable(timetable: Sequence[str]) -> None:
    starts_of(timetable)
