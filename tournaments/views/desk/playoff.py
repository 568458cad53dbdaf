"""From the qualification into the playoff."""

from itertools import zip_longest

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.rounds import playoff
from tournaments.actions.rounds.draws import draw
from tournaments.actions.write import RefusedError
from tournaments.web.access import Desk, action, organiser


@organiser
@action
def start(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _start(desk, early="early" in request.POST, confirmed="confirmed" in request.POST)


def _start(desk: Desk, *, early: bool, confirmed: bool) -> HttpResponse:
    try:
        playoff.start_playoff(desk.actor, early=early, confirmed=confirmed)
    except playoff.PostponedError as open_games:
        return desk.page("manage/playoff/postponed.html", boards=open_games.boards, early=early)
    except playoff.QualificationTieError:
        return desk.go("playoff-tie")
    return _draw_first_round(desk)


def _draw_first_round(desk: Desk) -> HttpResponse:
    phase = desk.event.phase
    if phase.is_playoff and not phase.sheets:
        draw(desk.actor, phase.next_number)
    return desk.go()


@organiser
def tie(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Asks the organiser who qualifies, when no tie-break decides it."""
    qualification = desk.event.qualification
    if qualification is None or qualification.tie is None:
        return desk.go()
    if request.method == "POST":
        ticked = request.POST.getlist("through")
        chosen = [c.id for c in qualification.tie.competitors if str(c.id) in ticked]
        try:
            playoff.rule_on_tie(desk.actor, chosen)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return desk.page("manage/playoff/tie.html", 422, tie=qualification.tie, chosen=chosen)
        if qualification.playoff.begun:
            return desk.go("reseed") if qualification.is_outdated else _draw_first_round(desk)
        return _start(desk, early=True, confirmed=True)
    return desk.page("manage/playoff/tie.html", tie=qualification.tie)


@organiser
def reseed(request: HttpRequest, desk: Desk) -> HttpResponse:
    """After a correction to the qualification: shows both seedings, to choose from."""
    qualification = desk.event.qualification
    if qualification is None or not qualification.is_outdated:
        return desk.go()
    if "keep" in request.POST:
        playoff.keep_seeds(desk.actor)
        return desk.go()
    if qualification.tie:
        return desk.go("playoff-tie")
    if request.method == "POST":
        playoff.reseed(desk.actor)
        return _draw_first_round(desk)
    has_results = any(sheet.has_results for sheet in qualification.playoff.sheets)
    seeds = list(zip_longest(qualification.seeded, qualification.seeds()))
    return desk.page("manage/playoff/reseed.html", seeds=seeds, has_results=has_results)


urlpatterns = [
    path("playoff/start/", start, name="start-playoff"),
    path("playoff/tie/", tie, name="playoff-tie"),
    path("playoff/reseed/", reseed, name="reseed"),
]
