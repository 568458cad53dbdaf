"""Where players report a result. Unlike the other public pages these write, so none is cached."""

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
from tournaments.web.access import anyone, find_tournament
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@limited(Limit.REPORT)
def boards(request: HttpRequest, slug: str) -> HttpResponse:
    event = _taking_reports(slug)
    sheets = [s for s in event.sheets if any(map(can_be_reported, s.boards))]
    asked = [sheet for sheet in sheets if str(sheet.number) == request.GET.get("round")]
    sheet = next(iter(asked or [s for s in sheets if s is event.current] or sheets), None)
    waiting = list(filter(can_be_reported, sheet.boards)) if sheet else []
    context = {"event": event, "sheets": sheets, "sheet": sheet, "boards": waiting}
    return render(request, "report/boards.html", context)


@anyone
@never_cache
@limited(Limit.REPORT)
def game(request: HttpRequest, slug: str, game_id: int) -> HttpResponse:
    event = _taking_reports(slug)
    refusal = ""
    if request.method == "POST":
        try:
            _send(request, event, game_id)
            return redirect("report-game", event.slug, game_id)
        except RefusedError as error:
            refusal, event = str(error), _taking_reports(slug)
    board = event.board(game_id)
    context = {
        "event": event,
        "board": board,
        "open": board and can_be_reported(board),
        "refusal": refusal,
    }
    return render(request, "report/game.html", context, status=422 if refusal else 200)


def _taking_reports(slug: str) -> Event:
    tournament = find_tournament(slug)
    if not tournament.takes_reports:
        raise Http404
    return load_event(tournament).public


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
