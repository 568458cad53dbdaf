"""The timetable as players read it."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.event import Event
from tournaments.text.localised import written
from tournaments.text.timetables import Start, starts_of


@dataclass(frozen=True)
class TimedRound:
    number: int
    title: str
    start: Start


def rounds_planned(event: Event) -> int:
    return event.phase.flow.rounds_to_time(event)


def timed_rounds(event: Event) -> list[TimedRound]:
    """Once play has begun, without the rounds that will not be played."""
    last = event.phase.flow.last_timed_round(event)
    return [
        TimedRound(number, _title(event, number), start)
        for number, start in starts_of(event.tournament.timetable).items()
        if last is None or number <= last
    ]


def coming_starts(event: Event) -> list[str]:
    """Such as "Round 3 at 14:00", for the round under way and the next.

    Pages are cached by revision, so this does not depend on today's date.
    """
    if not event.tournament.timetable or event.tournament.finished:
        return []
    rounds, current = timed_rounds(event), event.current
    wanted = [current.number + 1] if current else [1]
    if current and current.unfinished:
        wanted.insert(0, current.number)
    with_day = current is None or len({each.start.day for each in rounds}) > 1
    return [
        _in_words(each, with_day=with_day)
        for each in rounds
        if each.number in wanted and (with_day or each.start.time)
    ]


def _in_words(timed: TimedRound, *, with_day: bool) -> str:
    start = timed.start
    values = {"round": timed.title, "day": written(start.day, "MMMEd")}
    if start.time is None:
        # Translators: %(round)s is a title, such as "Round 3" or "Semi-finals".
        return _("%(round)s on %(day)s") % values
    values["time"] = written(start.time, "Hm")
    if with_day:
        return _("%(round)s on %(day)s at %(time)s") % values
    return _("%(round)s at %(time)s") % values


def _title(event: Event, number: int) -> str:
    sheet = event.sheet(number)
    return sheet.title if sheet else event.phase.flow.round_name(number)
