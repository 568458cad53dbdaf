"""Standings, pairings and games as files that anyone may take."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.event import Event, Sheet
from tournaments.files import tables, text
from tournaments.files.pgn import rounds_pgn
from tournaments.text.languages import speaking
from tournaments.views.public.hall import published_sheet
from tournaments.web.access import public
from tournaments.web.downloads import attachment, spreadsheet
from tournaments.web.languages import in_language_of


@public
def downloads(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    sheet = event.current if number is None else published_sheet(event, number)
    with speaking(event.tournament.language):  # as the text files, for the club's chat
        texts = {
            "pairings": text.pairings_text(event, [sheet]) if sheet else "",
            "standings": text.standings_text(event),
            "crosstable": text.crosstable_text(event),
        }
    context = {"event": event, "sheet": sheet, "semicolons": "semicolons" in request.GET}
    return render(request, "downloads/page.html", context | texts)


@public
@in_language_of("tournament")
def standings(request: HttpRequest, event: Event, form: str) -> HttpResponse:
    if form == "txt":
        return _text(text.standings_text(event))
    return spreadsheet(request, event.tournament.name, "standings", tables.standings_rows(event))


@public
@in_language_of("tournament")
def crosstable(request: HttpRequest, event: Event, form: str) -> HttpResponse:
    if form == "txt":
        return _text(text.crosstable_text(event))
    return spreadsheet(request, event.tournament.name, "crosstable", tables.crosstable_rows(event))


@public
@in_language_of("tournament")
def pairings(
    request: HttpRequest, event: Event, form: str, number: int | None = None
) -> HttpResponse:
    sheets = _sheets(event, number)
    if form == "txt":
        return _text(text.pairings_text(event, sheets))
    name = f"round-{number}" if number else "pairings"
    return spreadsheet(request, event.tournament.name, name, tables.pairings_rows(event, sheets))


@public
def games(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    name = f"round-{number}.pgn" if number else "games.pgn"
    body = rounds_pgn(_sheets(event, number)).encode()
    return attachment(event.tournament.name, name, body, "application/x-chess-pgn")


def _sheets(event: Event, number: int | None) -> Sequence[Sheet]:
    if number is None:
        return event.listed_sheets
    return event.phase.flow.listed([published_sheet(event, number)])


def _text(body: str) -> HttpResponse:
    headers = {"X-Robots-Tag": "noindex"}
    return HttpResponse(body, content_type="text/plain; charset=utf-8", headers=headers)


_ALL, _ROUND = "downloads/", "downloads/rounds/<int:number>/"
_CSV, _TEXT = {"form": "csv"}, {"form": "txt"}

urlpatterns = [
    path(_ALL, downloads, name="downloads"),
    path(_ROUND, downloads, name="downloads"),
    path(_ALL + "standings.csv", standings, _CSV, name="standings-csv"),
    path(_ALL + "standings.txt", standings, _TEXT, name="standings-text"),
    path(_ALL + "crosstable.csv", crosstable, _CSV, name="crosstable-csv"),
    path(_ALL + "crosstable.txt", crosstable, _TEXT, name="crosstable-text"),
    path(_ALL + "pairings.csv", pairings, _CSV, name="pairings-csv"),
    path(_ROUND + "pairings.csv", pairings, _CSV, name="pairings-csv"),
    path(_ALL + "pairings.txt", pairings, _TEXT, name="pairings-text"),
    path(_ROUND + "pairings.txt", pairings, _TEXT, name="pairings-text"),
    path(_ALL + "games.pgn", games, name="games-pgn"),
    path(_ROUND + "games.pgn", games, name="games-pgn"),
]
