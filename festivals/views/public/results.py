"""Every section's results as one page to keep, as data, and the players as one spreadsheet."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from festivals.access import public
from festivals.overview import Overview
from festivals.prizes import event_prizes
from festivals.schools import school_table
from tournaments.display.prize_giving import PrizeGiving
from tournaments.files.results.data import day, entrant_id, results_json, tournament_data
from tournaments.files.results.page import results_page
from tournaments.files.results.players import sections_rows
from tournaments.files.results.prizes import prizes_data
from tournaments.web.downloads import attachment, open_json, spreadsheet
from tournaments.web.languages import in_language_of


def _prizes_across(overview: Overview) -> PrizeGiving | None:
    return event_prizes(overview).across if overview.prize_list.prizes else None


@public
@in_language_of("festival")
def page(request: HttpRequest, overview: Overview) -> HttpResponse:
    festival = overview.festival
    sections = [(part.name, part.event) for part in overview.parts]
    days = festival.starts_on, festival.ends_on
    table = school_table(overview)
    schools = table if table.rows else None
    html = results_page(festival.name, days, sections, _prizes_across(overview), schools)
    return attachment(festival.name, "results.html", html.encode(), "text/html")


@public
@in_language_of("festival", on_request=False)
def data(request: HttpRequest, overview: Overview) -> HttpResponse:
    festival, prizes = overview.festival, _prizes_across(overview)
    entrants = {
        pk: {"section": index, "entrant": entrant_id(competitor)}
        for index, part in enumerate(overview.parts)
        for pk, competitor in part.event.competitors.items()
    }
    event = {
        "name": festival.name,
        "venue": festival.venue or None,
        "first_day": day(festival.starts_on),
        "last_day": day(festival.ends_on),
        "sections": [
            {"name": part.name, "tournament": tournament_data(part.event)}
            for part in overview.parts
        ],
        "prizes": prizes_data(prizes, entrants) if prizes else None,
    }
    return open_json(results_json(event=event))


@public
def players(request: HttpRequest, overview: Overview) -> HttpResponse:
    sections = [(part.name, part.entrants) for part in overview.parts]
    rows = sections_rows(sections, teams=any(part.tournament.for_teams for part in overview.parts))
    return spreadsheet(request, overview.festival.name, "players", rows)


urlpatterns = [
    path("downloads/results.html", page, name="results-page"),
    path("downloads/results.json", data, name="results-json"),
    path("downloads/players.csv", players, name="players-csv"),
]
