"""Where players report a result. A game's page has forms, so only its polls are cached."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.actions.results import reports
from tournaments.actions.write import RefusedError
from tournaments.display.reports import can_be_reported
from tournaments.event import Event, load_event
from tournaments.forms.helpers import ReportForm
from tournaments.web.access import anyone, find_tournament, public
from tournaments.web.rate_limits import Limit, limited


@public
def boards(request: HttpRequest, event: Event) -> HttpResponse:
    _require_reports(event)
    sheets = [s for s in event.shown_sheets if any(map(can_be_reported, s.boards))]
    asked = [sheet for sheet in sheets if str(sheet.number) == request.GET.get("round")]
    sheet = next(iter(asked or [s for s in sheets if s is event.current] or sheets), None)
    waiting = list(filter(can_be_reported, sheet.boards)) if sheet else []
    context = {"event": event, "sheets": sheets, "sheet": sheet, "boards": waiting}
    return render(request, "report/boards.html", context)


@anyone
def game(request: HttpRequest, slug: str, game_id: int) -> HttpResponse:
    polling = request.method == "GET" and "have" in request.GET
    return (_poll if polling else _visit)(request, slug, game_id=game_id)


@public
def _poll(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    _require_reports(event)
    # Every phone gets this rendering, so it must hold nobody's token.
    context = _game_context(event, game_id) | {"csrf_token": "NOTPROVIDED"}
    return render(request, "report/game.html", context)


@never_cache
@limited(Limit.REPORT)
def _visit(request: HttpRequest, slug: str, game_id: int) -> HttpResponse:
    event = _taking_reports(slug)
    refusal = ""
    if request.method == "POST":
        try:
            _send(request, event, game_id)
            return redirect("report-game", event.slug, game_id)
        except RefusedError as error:
            refusal, event = str(error), _taking_reports(slug)
    context = _game_context(event, game_id, refusal)
    return render(request, "report/game.html", context, status=422 if refusal else 200)


def _game_context(event: Event, game_id: int, refusal: str = "") -> dict[str, object]:
    board = event.board(game_id)
    is_open = board and can_be_reported(board)
    return {"event": event, "board": board, "open": is_open, "refusal": refusal}


def _taking_reports(slug: str) -> Event:
    event = load_event(find_tournament(slug)).public
    _require_reports(event)
    return event


def _require_reports(event: Event) -> None:
    if not event.tournament.takes_reports:
        raise Http404


def _send(request: HttpRequest, event: Event, game_id: int) -> None:
    form = ReportForm(request.POST)
    if not form.is_valid():
        raise RefusedError(_("Not sent: choose one of the buttons under your name."))
    if event.board(game_id) is None:  # so that the answer tells nothing of a draft's boards
        raise RefusedError(_("Not sent: this board has been paired again."))
    typed, tournament = form.cleaned_data, find_tournament(event.slug)
    reports.report(tournament, game_id, typed["player"], typed["colour"], typed["result"])


urlpatterns = [
    path("report/", boards, name="report"),
    path("report/<int:game_id>/", game, name="report-game"),
]
