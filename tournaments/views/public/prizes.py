"""The prize list with its winners, categories, the club table and board prizes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.display.prize_giving import prizes_of
from tournaments.display.prizes import board_lines, category_lines, club_lines
from tournaments.event import Event
from tournaments.forms.category import CategoryForm
from tournaments.web.access import public


@public
def prizes(request: HttpRequest, event: Event) -> HttpResponse:
    form = CategoryForm(request.GET, event)
    teams = event.tournament.for_teams
    context = {
        "event": event,
        "form": form,
        "giving": prizes_of(event) if event.prizes else None,
        "shows_points": event.phases[0].format.shows_points,
        "lines": category_lines(event, form.includes) if form.title else None,
        "clubs": [] if teams else club_lines(event, form.counted),
        "boards": board_lines(event).items() if event.tournament.has_game_points else [],
    }
    return render(request, "prizes/prizes.html", context)


urlpatterns = [path("prizes/", prizes, name="prizes")]
