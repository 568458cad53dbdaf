"""An event's prizes across sections, and the paper for one ceremony of them all."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path

from containers.editing import Edit
from festivals.access import Desk, organiser
from festivals.actions.prizes import add_podiums, event_list
from festivals.overview import Overview
from festivals.prizes import EventPrizes, event_prizes, with_prizes
from tournaments.display.prize_giving.missing import missing_details
from tournaments.forms.merging import Value, values_of
from tournaments.forms.prizes import PrizeForm, PrizeRulesForm
from tournaments.views.desk import prize_pages
from tournaments.views.desk.prize_pages import PrizeDesk
from tournaments.web.access import action
from tournaments.web.languages import in_language_of


def _open(desk: Desk, overview: Overview | None = None) -> tuple[PrizeDesk, EventPrizes]:
    overview = with_prizes(overview or desk.overview)
    found = event_prizes(overview)
    home, render = desk.container.url("manage-prizes"), partial(desk.page, overview=overview)
    frame = "events/desk/base.html"
    return PrizeDesk(found.across, partial(event_list, desk.actor), home, frame, render), found


@organiser
def prizes(request: HttpRequest, desk: Desk) -> HttpResponse:
    overview = desk.overview
    pages, found = _open(desk, overview)
    players = [p for part in overview.parts for c in part.entrants for p in c.players]
    return pages.page(
        "manage_event",
        sections=found.sections,
        has_section_without=any(not giving.categories for _part, giving in found.sections),
        paper=found.paper,
        missing=missing_details([each.prize for each in found.across.categories], players),
        passed_over=None,  # that is done in their section
    )


@organiser
def edit_prize(request: HttpRequest, desk: Desk, prize_id: int | None = None) -> HttpResponse:
    def values(posted: QueryDict) -> list[Value]:
        giving = _open(desk)[0].giving
        category = giving.category(prize_id or 0)
        return values_of(posted, PrizeForm(None, category.prize, giving.rules)) if category else []

    clash = Edit(desk, values).refusal
    return prize_pages.edit(request, _open(desk)[0], prize_id, clash)


@organiser
def prize_rules(request: HttpRequest, desk: Desk) -> HttpResponse:
    def values(posted: QueryDict) -> list[Value]:
        return values_of(posted, PrizeRulesForm(None, _open(desk)[0].giving.rules))

    clash = Edit(desk, values).refusal
    return prize_pages.rules(request, _open(desk)[0], clash)


@organiser
@action
def podiums(request: HttpRequest, desk: Desk) -> HttpResponse:
    add_podiums(desk.actor)
    return desk.go("manage-prizes")


@organiser
@action
def remove_prize(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.remove(_open(desk)[0], prize_id)


@organiser
@action
def move_prize(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.move(request, _open(desk)[0], prize_id)


@organiser
def overrule(request: HttpRequest, desk: Desk, prize_id: int) -> HttpResponse:
    return prize_pages.overrule(request, _open(desk)[0], prize_id)


@organiser
@in_language_of("container")
def sheet(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    pages, found = _open(desk)
    arbiters = {part.tournament.arbiter for part, _giving in found.sections}
    arbiter = arbiters.pop() if len(arbiters) == 1 else ""
    paper = found.paper
    return prize_pages.sheet(request, pages, kind, paper, occasion=desk.container, arbiter=arbiter)


urlpatterns = [
    path("prizes/", prizes, name="manage-prizes"),
    path("prizes/new/", edit_prize),
    path("prizes/podium/", podiums),
    path("prizes/rules/", prize_rules),
    path("prizes/<int:prize_id>/", edit_prize),
    path("prizes/<int:prize_id>/remove/", remove_prize),
    path("prizes/<int:prize_id>/move/", move_prize),
    path("prizes/<int:prize_id>/overrule/", overrule),
    path("prizes/ceremony/", sheet, {"kind": "ceremony"}),
    path("prizes/cash/", sheet, {"kind": "cash"}),
    path("prizes/certificates/", sheet, {"kind": "certificates"}),
]
