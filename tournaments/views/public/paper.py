"""Sheets to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.display.facts import facts_known
from tournaments.display.lists import from_a_to_z, people
from tournaments.event import Event
from tournaments.views.public.hall import bracket_context, published_sheet, schedule_context
from tournaments.web.access import public
from tournaments.web.languages import in_language_of


@public
@in_language_of("tournament")
def of_event(request: HttpRequest, event: Event, kind: str) -> HttpResponse:
    return render(request, f"print/{kind}.html", {"event": event})


@public
@in_language_of("tournament")
def of_round(request: HttpRequest, event: Event, number: int, kind: str) -> HttpResponse:
    context = {"event": event, "sheet": published_sheet(event, number), "kind": kind}
    return render(request, f"print/{kind}.html", context)


@public
@in_language_of("tournament")
def a_to_z(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    sheet = published_sheet(event, number)
    context = {"event": event, "sheet": sheet, "kind": "a_to_z", "seats": from_a_to_z(sheet)}
    return render(request, "print/a_to_z.html", context)


@public
@in_language_of("tournament")
def schedule(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "print/schedule.html", schedule_context(request, event))


@public
@in_language_of("tournament")
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "print/bracket.html", bracket_context(event))


@public
@in_language_of("tournament")
def players(request: HttpRequest, event: Event) -> HttpResponse:
    by_rating = request.GET.get("by") == "rating"
    context = {"event": event, "people": people(event, by_rating=by_rating), "by_rating": by_rating}
    return render(request, "print/players.html", context | {"known": facts_known(event)})


_ROUND = "print/rounds/<int:number>/"

urlpatterns = [
    path(_ROUND, of_round, {"kind": "round"}, name="print-round"),
    path(f"{_ROUND}a-z/", a_to_z, name="print-a-z"),
    path(f"{_ROUND}slips/", of_round, {"kind": "slips"}, name="print-slips"),
    path(f"{_ROUND}cards/", of_round, {"kind": "cards"}, name="print-cards"),
    path("print/standings/", of_event, {"kind": "standings"}, name="print-standings"),
    path("print/crosstable/", of_event, {"kind": "crosstable"}, name="print-crosstable"),
    path("print/poster/", of_event, {"kind": "poster"}, name="print-poster"),
    path("print/schedule/", schedule, name="print-schedule"),
    path("print/bracket/", bracket, name="print-bracket"),
    path("print/players/", players, name="print-players"),
]
