"""What phones show of an event: its one public address, everyone in it, and the schools."""

from itertools import chain

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from festivals import hall
from festivals.access import public
from festivals.overview import Overview
from festivals.prizes import event_prizes, has_prizes
from festivals.schools import USUAL_BEST, has_schools, school_table
from tournaments.actions.entrants.sign_ups import is_taking_sign_ups
from tournaments.display.news import delay_for
from tournaments.files.calendar import appointments, calendar_bytes
from tournaments.forms.announce import suggested_minutes
from tournaments.forms.desk import numbers
from tournaments.web.downloads import attachment
from tournaments.web.languages import in_language_of

# A longer list would take a phone past its 50 kB, so it is searched on the server instead.
MOST_LISTED = 600
_LONGEST_SEARCH = 100
_BEST = range(1, 11)


def _page(request: HttpRequest, overview: Overview, name: str, **context: object) -> HttpResponse:
    count = sum(part.player_count for part in overview.parts)
    shared = {
        "overview": overview,
        "festival": overview.festival,
        "statuses": hall.statuses(overview),
        "moves": hall.moves(overview),
        "count": count,
        "max_delay": delay_for(count),
        "has_begun": hall.has_begun(overview),
        "has_prizes": has_prizes(overview),
        "has_schools": has_schools(overview),
        "takes_sign_ups": any(is_taking_sign_ups(part.event) for part in overview.parts),
    }
    return render(request, f"events/public/{name}.html", shared | context)


@public
def home(request: HttpRequest, overview: Overview) -> HttpResponse:
    """Kept small during play, when every result sends it to every phone again."""
    if hall.has_begun(overview):
        return _page(request, overview, "home")
    lists = [(part, hall.entries(overview, part)) for part in overview.parts]
    fits = sum(len(people) for _part, people in lists) <= MOST_LISTED
    timetables = hall.timetables(overview)
    return _page(request, overview, "home", timetables=timetables, lists=lists if fits else [])


@public
def about(request: HttpRequest, overview: Overview) -> HttpResponse:
    return _page(request, overview, "about", timetables=hall.timetables(overview))


@public
def players(request: HttpRequest, overview: Overview) -> HttpResponse:
    typed, everyone = request.GET.get("find", "")[:_LONGEST_SEARCH], hall.everyone(overview)
    found = hall.search(everyone, typed)
    return _page(
        request,
        overview,
        "players",
        typed=typed,
        is_whole=not typed and len(everyone) <= MOST_LISTED,
        found=found if len(found) <= MOST_LISTED else [],
        too_many=len(found) > MOST_LISTED,
    )


@public
def schools(request: HttpRequest, overview: Overview) -> HttpResponse:
    best = next((n for n in numbers(request.GET.getlist("best")) if n in _BEST), USUAL_BEST)
    table = school_table(overview, best)
    return _page(request, overview, "schools", table=table, best=best, choices=_BEST)


@public
def prizes(request: HttpRequest, overview: Overview) -> HttpResponse:
    return _page(request, overview, "prizes", prizes=event_prizes(overview))


@public
@in_language_of("festival")
def calendar(request: HttpRequest, overview: Overview) -> HttpResponse:
    timetables, name = hall.timetables(overview), overview.festival.name
    if not timetables:
        raise Http404
    rounds = []
    for timetable in timetables:
        sections = ", ".join(part.name for part in timetable.sections)
        minutes = max(suggested_minutes(part.event) for part in timetable.sections)
        title = name if len(timetables) == 1 else f"{name} ({sections})"
        event, venue = timetable.sections[0].event, overview.festival.venue
        rounds.append(appointments(event, timetable.rounds, minutes, title, venue))
    return attachment(name, "timetable.ics", calendar_bytes(chain(*rounds)), "text/calendar")


urlpatterns = [
    path("", home, name="home"),
    path("about/", about, name="about"),
    path("players/", players, name="hall-players"),
    path("schools/", schools, name="schools"),
    path("prizes/", prizes, name="prizes"),
    path("timetable.ics", calendar, name="calendar"),
]
