"""A timetable as an iCalendar file, for a phone's calendar."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

import icalendar
from django.utils import timezone

from tournaments.display.timetable import TimedRound
from tournaments.event import Event
from tournaments.text.localised import colon


def calendar_bytes(appointments: Iterable[icalendar.Event]) -> bytes:
    calendar = icalendar.Calendar(version="2.0", prodid="-//ChessHost//Timetable//EN")
    for appointment in appointments:
        calendar.add_component(appointment)
    return bytes(calendar.to_ical())


def appointments(
    event: Event, rounds: Sequence[TimedRound], minutes: int, name: str, venue: str
) -> Iterator[icalendar.Event]:
    """A round lasts `minutes`, or until the next. Its time has no zone: it is the hall's own."""
    for timed in rounds:
        start = timed.start
        appointment = icalendar.Event()
        # With these two, a calendar that reads the file again replaces what it had.
        appointment.add("uid", f"{event.slug}-{timed.number}@chesshost")
        appointment.add("sequence", event.tournament.revision)
        appointment.add("dtstamp", timezone.now())
        appointment.add("summary", f"{name}{colon()} {timed.title}")
        if venue:
            appointment.add("location", venue)
        if start.time is None:
            appointment.add("dtstart", start.day)
        else:
            later = (each.start.moment for each in rounds if each.start.moment > start.moment)
            appointment.add("dtstart", start.moment)
            appointment.add("dtend", min([start.moment + timedelta(minutes=minutes), *later]))
        yield appointment
