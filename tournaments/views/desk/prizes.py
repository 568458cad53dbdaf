"""A tournament's prize list, its winners, and the paper for the ceremony."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path, reverse
from django.utils.translation import gettext as _

from tournaments.actions.setup.prizes import set_takes_no_prize, tournament_list
from tournaments.actions.write import RefusedError
from tournaments.display.prize_giving import prizes_of
from tournaments.display.prize_giving.missing import missing_details
from tournaments.display.prize_giving.paper import Paper
from tournaments.event import Event
from tournaments.forms.desk import ticked
from tournaments.forms.merging import Value, values_of
from tournaments.forms.prizes import PrizeForm, PrizeRulesForm
from tournaments.models import Prize
from tournaments.views.desk import prize_pages
from tournaments.views.desk.editing import edits
from tournaments.web.access import Desk, action, organiser
from tournaments.web.languages import in_language_of


def _prize_desk(desk: Desk) -> prize_pages.PrizeDesk:
    event = desk.event
    has_club_table = event.phases[0].format.shows_points and not event.tournament.for_teams
    return prize_pages.PrizeDesk(
        giving=prizes_of(event),
        opening=partial(tournament_list, desk.actor),
        home=reverse("manage-prizes", args=[event.slug]),
        frame="prizes/frame.html",
        render=desk.page,
        no_clubs="" if has_club_table else _("Here players have no points of their own to add up."),
    )


def _edited_prize(event: Event, posted: QueryDict, prize_id: int) -> list[Value]:
    prize = event.rows.of(Prize).get(prize_id)
    return values_of(posted, PrizeForm(None, prize, event.tournament)) if prize else []


def _edited_rules(event: Event, posted: QueryDict) -> list[Value]:
    return values_of(posted, PrizeRulesForm(None, event.tournament))


@organiser
def prizes(request: HttpRequest, desk: Desk) -> HttpResponse:
    event = desk.event
    prizes = _prize_desk(desk)
    return prizes.page(
        "manage",
        paper=Paper([prizes.giving]),
        missing=missing_details(event.prizes, list(event.players.values())),
        passed_over=[c for c in event.alphabetical if c.entrant.takes_no_prize],
    )


@organiser
def new_prize(request: HttpRequest, desk: Desk) -> HttpResponse:
    return prize_pages.edit(request, _prize_desk(desk))


@organiser
@edits(_edited_prize)
def edit_prize(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.edit(request, _prize_desk(desk), prize_id)


@organiser
@action
def add_podium(request: HttpRequest, desk: Desk) -> HttpResponse:
    return prize_pages.add_podium(_prize_desk(desk), desk.tournament.language)


@organiser
@action
def remove_prize(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.remove(_prize_desk(desk), prize_id)


@organiser
@action
def move_prize(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.move(request, _prize_desk(desk), prize_id)


@organiser
@edits(_edited_rules)
def prize_rules(request: HttpRequest, desk: Desk) -> HttpResponse:
    return prize_pages.rules(request, _prize_desk(desk))


@organiser
def overrule(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.overrule(request, _prize_desk(desk), prize_id)


@organiser
@action
def pass_over(request: HttpRequest, desk: Desk) -> HttpResponse:
    if not (chosen := ticked(request.POST, "who")):
        raise RefusedError(_("Choose who takes no prize."))
    set_takes_no_prize(desk.actor, chosen[0], passed_over="allow" not in request.POST)
    return desk.go("manage-prizes")


@organiser
@in_language_of("tournament")
def sheet(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    prizes, tournament = _prize_desk(desk), desk.event.tournament
    paper = Paper([prizes.giving])
    return prize_pages.sheet(
        request, prizes, kind, paper, occasion=tournament, arbiter=tournament.arbiter
    )


urlpatterns = [
    path("prizes/", prizes, name="manage-prizes"),
    path("prizes/new/", new_prize),
    path("prizes/podium/", add_podium),
    path("prizes/rules/", prize_rules),
    path("prizes/pass-over/", pass_over),
    path("prizes/<int:prize_id>/", edit_prize),
    path("prizes/<int:prize_id>/remove/", remove_prize),
    path("prizes/<int:prize_id>/move/", move_prize),
    path("prizes/<int:prize_id>/overrule/", overrule),
    path("prizes/ceremony/", sheet, {"kind": "ceremony"}),
    path("prizes/cash/", sheet, {"kind": "cash"}),
    path("prizes/certificates/", sheet, {"kind": "certificates"}),
]
