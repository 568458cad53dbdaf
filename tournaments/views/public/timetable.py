"""The timetable, as a page and as a calendar file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.display.timetable import timed_rounds
from tournaments.event import Event
from tournaments.files.calendar import appointments, calendar_bytes
from tournaments.forms.announce import suggested_minutes
from tournaments.web.access import public
from tournaments.web.downloads import attachment
from tournaments.web.languages import in_language_of


@public
def timetable(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/timetable.html", {"event": event, "rounds": timed_rounds(event)})


@public
@in_language_of("tournament")
def calendar(request: HttpRequest, event: Event) -> HttpResponse:
    rounds, name, venue = timed_rounds(event), event.tournament.name, event.tournament.venue
    if not rounds:
        raise Http404
    body = calendar_bytes(appointments(event, rounds, suggested_minutes(event), name, venue))
    return attachment(name, "timetable.ics", body, "text/calendar")


urlpatterns = [
    path("timetable/", timetable, name="timetable"),
    path("timetable.ics", calendar, name="calendar"),
]
