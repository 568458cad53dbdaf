"""Entering results, and settling level knockout matches."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from pairing.scoring import Colour
from tournaments.actions.results import advancing
from tournaments.actions.results.entering import (
    CorrectionError,
    OldLinkError,
    OtherDesksResultError,
    ResultConflictError,
    SubmittedResult,
    enter_result,
    entry_of_other_desk,
    round_to_pair_again,
)
from tournaments.actions.results.later_rounds import LaterRoundsAffectedError
from tournaments.actions.write import RefusedError
from tournaments.changes.log import own_last_result
from tournaments.changes.shifts import shifts
from tournaments.changes.wording import signature
from tournaments.forms import edited
from tournaments.forms.result import DeciderForm, ResultForm, TiebreakGamesForm
from tournaments.text.results import result_text
from tournaments.views.desk.editing import edits
from tournaments.views.desk.rounds import pair_round_again
from tournaments.web.access import Desk, action, helper, organiser


@helper
@action
def result(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = ResultForm(request.POST)
    if not form.is_valid():
        return _answer(desk, None, None, RefusedError(_("Not saved: that is not a result.")))
    entry, typed = form.entry(desk.link), form.cleaned_data
    pair_again = typed["pair_again"] if desk.is_organiser else None
    try:
        enter_result(
            desk.actor, entry, confirmed=typed["confirmed"], by_helper=not desk.is_organiser
        )
    except RefusedError as refusal:
        return _answer(desk, entry, typed["shown"], refusal)
    if pair_again is None:
        return _answer(desk, entry, typed["shown"], None)
    return pair_round_again(desk, pair_again)  # the correction stands even if this is refused


def _answer(
    desk: Desk, entry: SubmittedResult | None, shown: int | None, refusal: RefusedError | None
) -> HttpResponse:
    """For HTMX, the table, the progress bar and any question. Otherwise a whole page."""
    if not desk.actor.changes:  # another desk may have written since this request began
        desk.tournament.refresh_from_db()
    board = desk.event.board(entry.game) if entry else None
    if board and board.table.sheet.is_draft and not desk.is_organiser:
        board = None
    by_htmx = "HX-Request" in desk.request.headers
    if board and not refusal and not by_htmx:
        response = desk.go("manage-round", board.table.sheet.number)
        response["Location"] += f"#table-{board.table.match.pk}"
        return response
    conflict = isinstance(refusal, (ResultConflictError, OtherDesksResultError, OldLinkError))
    names_the_desk = isinstance(refusal, ResultConflictError)
    other = board and refusal and not names_the_desk and entry_of_other_desk(board, desk.actor)
    sheet = desk.event.shown_sheet(board.table.sheet.number) if board else None
    on_screen = sheet if sheet and sheet.number == shown else None
    return desk.page(
        "manage/parts/result_answer.html" if by_htmx else "manage/result_refused.html",
        status=409 if conflict else 422 if refusal else 200,
        board=board,
        on_screen=on_screen,
        last=own_last_result(on_screen, desk.actor.who, desk.actor.device),
        tables=[board.table] if board else [],
        entry=entry,
        wanted=result_text(entry.result) if entry else "",
        refusal=refusal,
        conflict=conflict,
        entered_by=signature(other) if other else "",
        consequence=isinstance(refusal, LaterRoundsAffectedError),
        correction=_correction(refusal),
    )


def _correction(refusal: RefusedError | None) -> dict[str, object] | None:
    if not isinstance(refusal, CorrectionError):
        return None
    sheet, after = refusal.sheet, refusal.after
    return {
        "shifts": shifts(sheet.phase, after),
        "pair_again": round_to_pair_again(sheet, after),
        "playoff": sheet.phase is not sheet.event.phase,
    }


@organiser
@action
def tiebreak_games(request: HttpRequest, desk: Desk, match: int) -> HttpResponse:
    form = TiebreakGamesForm(request.POST)
    if "remove" in request.POST:
        advancing.remove_tiebreak_games(desk.actor, match)
    elif form.is_valid():
        advancing.add_tiebreak_games(desk.actor, match, **form.cleaned_data)
    return desk.back()


@organiser
@action
@edits(edited.decider)
def decider(request: HttpRequest, desk: Desk, match: int) -> HttpResponse:
    form = DeciderForm(request.POST)
    if not form.is_valid():
        raise RefusedError(_("Say who won the decider."))
    typed = form.cleaned_data
    winner = Colour(typed["winner"]) if typed["winner"] else None
    try:
        if typed["decider"] and winner:
            advancing.record_decider(
                desk.actor, match, typed["decider"], winner, confirmed=typed["confirmed"]
            )
        else:
            advancing.correct_decider(desk.actor, match, winner, confirmed=typed["confirmed"])
    except LaterRoundsAffectedError as consequence:
        return desk.page("manage/confirm_decider.html", consequence=consequence, typed=typed)
    return desk.go() if typed["confirmed"] else desk.back()


urlpatterns = [
    path("result/", result, name="result"),
    path("matches/<int:match>/tie-break/", tiebreak_games, name="tiebreak-games"),
    path("matches/<int:match>/decider/", decider, name="decider"),
]
