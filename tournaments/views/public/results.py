"""The results as a page to keep and as data for other sites, and the players as a spreadsheet."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.event import Event
from tournaments.files.results.data import results_json, tournament_data
from tournaments.files.results.page import tournament_page
from tournaments.files.results.players import players_rows
from tournaments.web.access import public
from tournaments.web.downloads import attachment, open_json, spreadsheet
from tournaments.web.languages import in_language_of


@public
@in_language_of("tournament")
def page(request: HttpRequest, event: Event) -> HttpResponse:
    body = tournament_page(event).encode()
    return attachment(event.tournament.name, "results.html", body, "text/html")


@public
@in_language_of("tournament", on_request=False)
def data(request: HttpRequest, event: Event) -> HttpResponse:
    return open_json(results_json(tournament=tournament_data(event)))


@public
def players(request: HttpRequest, event: Event) -> HttpResponse:
    return spreadsheet(request, event.tournament.name, "players", players_rows(event))


urlpatterns = [
    path("downloads/results.html", page, name="results-page"),
    path("downloads/results.json", data, name="results-json"),
    path("downloads/players.csv", players, name="players-csv"),
]
