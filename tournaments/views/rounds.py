"""The desk: pairing a round, publishing it, and ending the tournament."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from pairing.pairs import Concession
from tournaments.actions import draws, ending
from tournaments.event import Sheet
from tournaments.formats import Leeway
from tournaments.views.access import Desk, action, helper, organiser


@helper
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Whatever the organiser has to see to now."""
    event = desk.event
    if event.tournament.finished:
        return desk.page("manage/finished.html")
    sheet = (desk.is_organiser and event.phase.draft) or event.current
    return _round_page(desk, sheet) if sheet else desk.page("manage/start.html")


@helper
def one_round(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    sheet = desk.event.sheet(number)
    if sheet is None or (sheet.is_draft and not desk.is_organiser):
        return desk.go()
    return _round_page(desk, sheet)


def _round_page(desk: Desk, sheet: Sheet) -> HttpResponse:
    return desk.page("manage/round.html", sheet=sheet)


@organiser
@action
def draw(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    try:
        draws.draw(desk.actor, number, _leeway(request), again="again" in request.POST)
    except draws.StuckError as stuck:
        way_out = {"concession": stuck.way_out.concession.value}
        return redirect(
            f"{reverse('stuck', args=[desk.tournament.slug, number])}?{urlencode(way_out)}"
        )
    return desk.go()


@organiser
def stuck(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    """Says that a round cannot be paired by the rules, and offers the ways out."""
    phase = desk.event.phase
    if number != phase.next_number or desk.tournament.finished:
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
    draws.publish(desk.actor, number)
    return desk.go()


@organiser
@action
def take_back(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    draws.take_back(desk.actor, number)
    return desk.go()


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
    if desk.actor.changes:
        draws.draw(desk.actor, number)
    return desk.go()


@organiser
@action
def finish(request: HttpRequest, desk: Desk) -> HttpResponse:
    ending.finish(desk.actor, early="early" in request.POST)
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
    path("rounds/<int:number>/stuck/", stuck, name="stuck"),
    path("rounds/<int:number>/publish/", publish, name="publish"),
    path("rounds/<int:number>/take-back/", take_back, name="take-back"),
    path("add-round/<int:total>/", add_round, name="add-round"),
    path("add-cycle/<int:total>/", add_cycle, name="add-cycle"),
    path("finish/", finish, name="finish"),
    path("reopen/", reopen, name="reopen"),
]
