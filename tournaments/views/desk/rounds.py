"""The desk: pairing a round, publishing it, and ending the tournament."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from pairing.pairs import Concession
from tournaments.actions.entrants import attendance
from tournaments.actions.rounds import breaches, by_hand, draws, ending, hand_drafts
from tournaments.actions.rounds.seating import has_manual_changes
from tournaments.changes.log import games_changed_since_draw, own_last_result
from tournaments.changes.patches import patch_for
from tournaments.display import waiting
from tournaments.event import Competitor, Phase, Sheet
from tournaments.formats import Leeway
from tournaments.forms.desk import ticked
from tournaments.views.desk.pairing_progress import progress
from tournaments.web import one_pairing
from tournaments.web.access import Desk, action, helper, organiser


@helper
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    """The draft or the current round; before and after those, the start or final page."""
    if desk.is_organiser and "have" not in request.GET and one_pairing.is_under_way(desk):
        return desk.go("pairing")
    event = desk.event
    if event.tournament.finished:
        return desk.page("manage/finished.html")
    sheet = (desk.is_organiser and event.phase.draft) or event.current
    return _round_page(desk, sheet) if sheet else desk.page("manage/start.html")


@helper
def one_round(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    sheet = desk.event.shown_sheet(number)
    if sheet is None or (sheet.is_draft and not desk.is_organiser):
        return desk.go()
    return _round_page(desk, sheet)


def _round_page(desk: Desk, sheet: Sheet) -> HttpResponse:
    last = own_last_result(sheet, desk.actor.who, desk.actor.device)
    context: dict[str, Any] = {"sheet": sheet, "last": last}
    if not desk.event.has_rounds:
        floor, shows_all = sheet.phase.floor, "all" in desk.request.GET
        earlier = floor.earlier(None) if shows_all else floor.earlier()
        return desk.page("manage/arena.html", **context, earlier=earlier, shows_all=shows_all)
    if not sheet.is_draft and "patch" in desk.request.GET:
        # A forfeit elsewhere changes whom a stranded player is offered.
        stranded = [table for table in sheet.tables if waiting.stranded_at(table)]
        context["patch"] = patch_for(sheet, also=stranded)
    elif sheet.is_draft and not sheet.phase.draft_is_stale:
        context |= {"movable": set(by_hand.movable(sheet)), "seen": by_hand.fingerprint(sheet)}
    return desk.page("manage/round.html", **context)


@organiser
@action
def draw(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    if "asked" not in request.POST and _no_shows(desk.event.phase, number):
        return desk.go("no-shows", number)
    absent, leeway = ticked(request.POST, "leave_out"), _leeway(request)
    again = "again" in request.POST

    def job(desk: Desk) -> HttpResponse:
        if absent:
            attendance.leave_out(desk.actor, absent)
        return _draw(desk, number, leeway, again=again)

    return one_pairing.pair(desk, number, one_pairing.draw_task(leeway, absent, again), job)


@organiser
@action
def pair_again(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    return pair_round_again(desk, number, afresh=True)  # its button warns of hand-made boards


def pair_round_again(desk: Desk, number: int, *, afresh: bool = False) -> HttpResponse:
    """Pairs the latest round again, published or not, with the questions that pairing asks."""
    job = partial(_pair_again, number=number, afresh=afresh)
    return one_pairing.pair(desk, number, f"again {afresh}", job)


def _pair_again(desk: Desk, number: int, afresh: bool) -> HttpResponse:
    phase = desk.event.phase
    sheet = phase.sheets[-1] if phase.sheets else None
    if sheet and sheet.number == number and has_manual_changes(sheet) and not afresh:
        hand_drafts.withdraw_to_draft(desk.actor, number)
        phase = desk.event.phase
        sheet = phase.draft
    if sheet and sheet.number == number and _new_no_shows(phase, number):
        if not sheet.is_draft:
            draws.take_back(desk.actor, number)
        return desk.go("no-shows", number)
    try:
        draws.pair_again(desk.actor, number)
    except draws.UnpairableRoundError as stuck:
        draws.take_back(desk.actor, number)
        return _to_stuck_page(desk, number, stuck)
    return _draw(desk, number, Leeway())  # a round that was still a draft


def _draw(desk: Desk, number: int, leeway: Leeway, *, again: bool = False) -> HttpResponse:
    try:
        draws.draw(desk.actor, number, leeway, again=again)
    except draws.ManualChangesError:
        return desk.go("out-of-date", number)
    except draws.UnpairableRoundError as stuck:
        return _to_stuck_page(desk, number, stuck)
    return desk.go()


def _to_stuck_page(desk: Desk, number: int, stuck: draws.UnpairableRoundError) -> HttpResponse:
    response = desk.go("stuck", number)
    response["Location"] += "?" + urlencode({"concession": stuck.way_out.concession.value})
    return response


def _no_shows(phase: Phase, number: int) -> list[Competitor]:
    """The no-shows to ask about. Empty if the round cannot be paired yet."""
    due = number == phase.next_number and phase.has_more_rounds
    is_open = any(sheet.unfinished for sheet in phase.flow.shown(phase.published))
    if not due or is_open or phase.event.tournament.finished:
        return []
    absent = waiting.no_shows(phase)
    if not phase.draft:
        return absent
    new = _new_no_shows(phase, number) if phase.draft_is_stale else []
    return [competitor for competitor in absent if competitor in new]


def _new_no_shows(phase: Phase, number: int) -> list[Competitor]:
    """Those whose forfeit was entered after round `number` was paired: nobody was asked."""
    before = phase.event.sheet(number - 1)
    if phase.format.forfeits_leavers or before is None or before.phase is not phase:
        return []
    changed = games_changed_since_draw(phase.event.tournament)
    tables = (t for t in before.tables if any(board.game.pk in changed for board in t.boards))
    return [absent for table in tables for absent in waiting.absent_from(table)]


@organiser
def no_shows(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    """Asks whether to leave out those who forfeited the last round."""
    absent = _no_shows(desk.event.phase, number)
    return desk.page("manage/no_shows.html", absent=absent, number=number) if absent else desk.go()


@organiser
def out_of_date(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    """Asks what is to become of the changes made by hand to a draft that must be paired again."""
    phase = desk.event.phase
    if number != phase.next_number or not phase.draft_is_stale:
        return desk.go()
    draft = phase.draft
    warnings = breaches.warnings_if_kept(draft) if draft else []
    return desk.page("manage/out_of_date.html", sheet=draft, warnings=warnings)


@organiser
def stuck(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    """Says that a round cannot be paired by the rules, and offers the ways out."""
    phase = desk.event.phase
    if number != phase.next_number or desk.tournament.finished or not desk.event.has_rounds:
        return desk.go()
    concession = _concession(request.GET.get("concession"))
    return desk.page("manage/stuck.html", phase=phase, number=number, concession=concession.value)


def _leeway(request: HttpRequest) -> Leeway:
    return Leeway(_concession(request.POST.get("concession")), "club_system" in request.POST)


def _concession(value: str | None) -> Concession:
    return next((each for each in Concession if each.value == value), Concession.NONE)


@organiser
@action
def publish(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    if one_pairing.is_under_way(desk):
        messages.warning(request, _("Not published, because the round is still being paired."))
        return desk.go("pairing")
    draws.publish(desk.actor, number, request.POST.get("seen", ""))
    return desk.go()


@organiser
@action
def take_back(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    draws.take_back(desk.actor, number)
    return desk.go("manage-players" if "to_add" in request.POST else "manage")


@organiser
@action
def add_round(request: HttpRequest, desk: Desk, total: int) -> HttpResponse:
    ending.add_round(desk.actor, total)
    return desk.go()


@organiser
def add_cycle(request: HttpRequest, desk: Desk, total: int) -> HttpResponse:
    """One cycle more than planned, after a confirmation."""
    if request.method != "POST":
        return desk.page("manage/add_cycle.html", total=total)
    number = desk.event.phase.next_number
    ending.add_cycle(desk.actor, total)
    if not desk.actor.changes:
        return desk.go()
    job = partial(_draw, number=number, leeway=Leeway())
    return one_pairing.pair(desk, number, one_pairing.draw_task(Leeway()), job)


@organiser
@action
def finish(request: HttpRequest, desk: Desk) -> HttpResponse:
    event, early = desk.event, "early" in request.POST
    ready = not event.tournament.finished and (
        early or not (event.current and event.current.unfinished)
    )
    if ready and "confirmed" not in request.POST and (boards := waiting.postponed(event)):
        return desk.page("manage/finish_postponed.html", boards=boards, early=early)
    ending.finish(desk.actor, early=early)
    return desk.go()


@organiser
@action
def reopen(request: HttpRequest, desk: Desk) -> HttpResponse:
    ending.reopen(desk.actor)
    return desk.go()


urlpatterns = [
    path("", manage, name="manage"),
    path("rounds/<int:number>/", one_round, name="manage-round"),
    path("rounds/<int:number>/draw/", draw, name="draw"),
    path("rounds/<int:number>/re-pair/", pair_again, name="re-pair"),
    path("pairing/", progress, name="pairing"),
    path("rounds/<int:number>/no-shows/", no_shows, name="no-shows"),
    path("rounds/<int:number>/out-of-date/", out_of_date, name="out-of-date"),
    path("rounds/<int:number>/stuck/", stuck, name="stuck"),
    path("rounds/<int:number>/publish/", publish, name="publish"),
    path("rounds/<int:number>/take-back/", take_back, name="take-back"),
    path("add-round/<int:total>/", add_round, name="add-round"),
    path("add-cycle/<int:total>/", add_cycle, name="add-cycle"),
    path("finish/", finish, name="finish"),
    path("reopen/", reopen, name="reopen"),
]
