"""A club's season tables and rating list: on phones, on paper and as spreadsheets."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from clubs import rating_list
from clubs.access import public_view
from clubs.hall import Hall, load_hall
from clubs.models import Club
from clubs.seasons import table as season_table
from clubs.seasons.table import Table
from clubs.tables import Tables
from tournaments.web.access import View
from tournaments.web.downloads import spreadsheet
from tournaments.web.languages import in_language_of


def public_tables(club: Club, hall: Hall) -> Tables:
    return Tables(club, {pk: person.name for pk, person in hall.people.items()})


def _public(view: Callable[..., HttpResponse]) -> View:
    """For `view(request, hall, tables, ...)`."""

    @wraps(view)
    def with_tables(request: HttpRequest, club: Club, **arguments: Any) -> HttpResponse:
        hall = load_hall(club)
        return view(request, hall, public_tables(club, hall), **arguments)

    return public_view(with_tables)


def _table(request: HttpRequest, tables: Tables, season_id: int) -> Table:
    if (table := tables.season(season_id, request.GET.get("category", ""))) is None:
        raise Http404
    return table


@_public
def seasons(request: HttpRequest, hall: Hall, tables: Tables) -> HttpResponse:
    """A club with one season running goes straight to its table."""
    listed = tables.seasons()
    running = [each for each in listed if each.is_running] or listed
    if len(running) == 1 and "all" not in request.GET:
        return _season(request, hall, tables, running[0].id)
    return render(request, "clubs/seasons/list.html", {"hall": hall, "seasons": listed})


def _season(request: HttpRequest, hall: Hall, tables: Tables, season_id: int) -> HttpResponse:
    table = _table(request, tables, season_id)
    context = {
        "hall": hall,
        "table": table,
        "query": "?" + urlencode({"category": table.category.code}) if table.category else "",
        "has_others": len(tables.calendars) > 1,
    }
    return render(request, "clubs/seasons/season.html", context)


@_public
def working(
    request: HttpRequest, hall: Hall, tables: Tables, season_id: int, member_id: int
) -> HttpResponse:
    table = _table(request, tables, season_id)
    if (row := next((row for row in table.rows if row.member_id == member_id), None)) is None:
        raise Http404
    context = {"hall": hall, "table": table, "row": row, "has_page": member_id in hall.people}
    return render(request, "clubs/seasons/member.html", context)


@_public
@in_language_of("club")
def print_season(request: HttpRequest, hall: Hall, tables: Tables, season_id: int) -> HttpResponse:
    table = _table(request, tables, season_id)
    return render(request, "clubs/seasons/print.html", {"hall": hall, "table": table})


@_public
@in_language_of("club")
def season_csv(request: HttpRequest, hall: Hall, tables: Tables, season_id: int) -> HttpResponse:
    table = _table(request, tables, season_id)
    return spreadsheet(request, table.title, "season", season_table.spreadsheet_rows(table))


@_public
def ratings(request: HttpRequest, hall: Hall, tables: Tables) -> HttpResponse:
    context = {"hall": hall, "rating_list": tables.ratings()}
    return render(request, "clubs/ratings/list.html", context)


@_public
@in_language_of("club")
def print_ratings(request: HttpRequest, hall: Hall, tables: Tables) -> HttpResponse:
    context = {"hall": hall, "rating_list": tables.ratings()}
    return render(request, "clubs/ratings/print.html", context)


@_public
@in_language_of("club")
def ratings_csv(request: HttpRequest, hall: Hall, tables: Tables) -> HttpResponse:
    rows = rating_list.spreadsheet_rows(tables.ratings())
    return spreadsheet(request, hall.club.name, "ratings", rows)


urlpatterns = [
    path("seasons/", seasons, name="seasons"),
    path("seasons/<int:season_id>/", _public(_season), name="season"),
    path("seasons/<int:season_id>/members/<int:member_id>/", working, name="season-member"),
    path("seasons/<int:season_id>/print/", print_season, name="print-season"),
    path("seasons/<int:season_id>/table.csv", season_csv, name="season-csv"),
    path("ratings/", ratings, name="ratings"),
    path("ratings/print/", print_ratings, name="print-ratings"),
    path("ratings/list.csv", ratings_csv, name="ratings-csv"),
]
