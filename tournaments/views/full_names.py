"""The public sheets and files again, for the organiser, with juniors' names in full."""

from inspect import unwrap
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

from tournaments.event.privacy import public_rows
from tournaments.views.public import downloads, paper, results
from tournaments.web.access import Desk, View, organiser
from tournaments.web.languages import in_language_of

app_name = "full-names"


def _for_organiser(route: URLPattern) -> URLPattern:
    view: View = unwrap(route.callback)  # without the cache that all visitors share

    @organiser
    @require_safe
    @in_language_of("tournament")
    def with_full_names(request: HttpRequest, desk: Desk, **arguments: Any) -> HttpResponse:
        event = desk.event
        return view(request, event.made_public(public_rows(event.rows, full=True)), **arguments)

    return path(str(route.pattern), with_full_names, route.default_args, name=str(route.name))


_FILES = ("standings-csv", "crosstable-csv", "pairings-csv", "games-pgn")

urlpatterns = [
    *(_for_organiser(route) for route in paper.urlpatterns if route.name != "print-poster"),
    *(_for_organiser(route) for route in downloads.urlpatterns if route.name in _FILES),
    *(_for_organiser(route) for route in results.urlpatterns if route.name == "players-csv"),
]
