"""The timetable, and the dates that follow from it."""

from collections.abc import Mapping

from tournaments.actions.write import Actor, Write, writing
from tournaments.display.timetable import rounds_planned
from tournaments.text.phrases import Phrase
from tournaments.text.timetables import Start, day_of_round, moved, timetable_of


def save_timetable(actor: Actor, starts: Mapping[int, Start]) -> None:
    with writing(actor, "timetable", even_if_finished=True) as write:
        _set_timetable(write, starts)


def _set_timetable(write: Write, starts: Mapping[int, Start]) -> None:
    """Also dates the tournament and its published rounds, which is what a rating report reads."""
    old, event = write.tournament.timetable, write.event
    write.summary = Phrase("timetable-saved")
    if timetable_of(starts) == old:
        return
    for sheet in event.published:
        start = starts.get(sheet.number)
        if start and start.day != day_of_round(old, sheet.number):
            write.update(sheet.round, date=start.day)
    first, last = write.tournament.starts_on, write.tournament.ends_on
    if days := [start.day for start in starts.values()]:
        first = min(days) if 1 in starts or first is None else min(first, *days)
        is_whole = max(starts) >= rounds_planned(event)
        last = max(days) if is_whole or last is None else max(last, *days)
    write.update(write.tournament, timetable=timetable_of(starts), starts_on=first, ends_on=last)


def follow_first_day(write: Write) -> list[Phrase]:
    """A tournament that is put off before it begins takes its timetable along."""
    was, now = write.event.tournament, write.tournament
    timetable = moved(now.timetable, was.starts_on, now.starts_on)
    if write.event.published or timetable in ([], now.timetable):
        return []
    write.update(now, timetable=timetable)
    if now.ends_on == was.ends_on:
        write.update(write.tournament, ends_on=day_of_round(timetable, len(timetable)))
    return [Phrase("timetable-moved")]
