from types import ModuleType

from django.urls import URLResolver, include, path

from tournaments.views import (
    announce,
    attendance,
    downloads,
    draft,
    files,
    hall,
    helpers,
    history,
    home,
    imports,
    list_import,
    paper,
    players,
    playoff,
    prizes,
    report,
    results,
    rounds,
    screen,
    settings,
    sign_up,
    teams,
    tiebreaks,
)


def _under(prefix: str, *modules: ModuleType) -> URLResolver:
    return path(prefix, include([route for module in modules for route in module.urlpatterns]))


_DESK = "t/<slug:slug>/manage/"

urlpatterns = [
    _under("t/<slug:slug>/", hall, prizes, paper, screen, downloads, sign_up, report),
    _under(_DESK, rounds, results, draft, playoff, announce),
    _under(_DESK, players, attendance, list_import, teams),
    _under(_DESK, settings, tiebreaks, helpers, history, files),
    _under("", home, imports),
    path("tools/", include("tournaments.tools.urls")),
]
