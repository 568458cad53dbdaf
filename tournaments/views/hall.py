"""What players see, on their phones and on paper."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.event import Event, Sheet
from tournaments.views.access import public


@public
def pairings(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    sheet = event.current if number is None else _published(event, number)
    return render(request, "hall/pairings.html", {"event": event, "sheet": sheet})


@public
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/standings.html", {"event": event})


@public
def print_round(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    context = {"event": event, "sheet": _published(event, number)}
    return render(request, "print/round.html", context)


@public
def print_standings(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "print/standings.html", {"event": event})


def _published(event: Event, number: int) -> Sheet:
    sheet = event.sheet(number)
    if sheet is None:
        raise Http404
    return sheet


urlpatterns = [
    path("", pairings, name="pairings"),
    path("rounds/<int:number>/", pairings, name="round"),
    path("standings/", standings, name="standings"),
    path("print/rounds/<int:number>/", print_round, name="print-round"),
    path("print/standings/", print_standings, name="print-standings"),
]
