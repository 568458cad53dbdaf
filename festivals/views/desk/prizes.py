"""An event's prizes across sections, and the paper for one ceremony of them all."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from festivals.access import Desk, organiser
from festivals.actions.prizes import event_list
from festivals.prizes import EventPrizes, event_prizes, with_prizes
from tournaments.display.prize_giving.missing import missing_details
from tournaments.forms.merging import OPENED, Merge, values_of
from tournaments.forms.prizes import PrizeForm, PrizeRulesForm
from tournaments.views.desk import prize_pages
from tournaments.views.desk.prize_pages import PrizeDesk
from tournaments.web.access import action


def _open(desk: Desk) -> tuple[PrizeDesk, EventPrizes]:
    overview = with_prizes(desk.overview)
    found = event_prizes(overview)
    home, render = desk.container.url("manage-prizes"), partial(desk.page, overview=overview)
    frame = "events/desk/base.html"
    return PrizeDesk(found.across, partial(event_list, desk.actor), home, frame, render), found


def _merge(request: HttpRequest, stored: forms.BaseForm) -> str:
    """Keeps what another desk saved while the form was open. Returns a warning if they clash."""
    if OPENED not in request.POST:
        return ""
    merge = Merge(request.POST, values_of(request.POST, stored))
    if not merge.clashes:
        request.POST = merge.data()  # type: ignore[assignment]
        return ""
    again = request.POST.copy()
    again[OPENED] = merge.replacing_stored
    request.POST = again  # type: ignore[assignment]
    theirs = "; ".join(f"{value.label}: {value.stored_text}" for value in merge.clashes)
    sentence = _("Not saved: another desk has changed this (%(theirs)s). Save again to replace it.")
    return sentence % {"theirs": theirs}


@organiser
def prizes(request: HttpRequest, desk: Desk) -> HttpResponse:
    pages, found = _open(desk)
    players = [player for part, _giving in found.sections for player in part.event.players.values()]
    return pages.page(
        "manage_event",
        sections=found.sections,
        paper=found.paper,
        missing=missing_details([each.prize for each in found.across.categories], players),
        passed_over=None,  # that is done in their section
    )


@organiser
def edit_prize(request: HttpRequest, desk: Desk, prize_id: int | None = None) -> HttpResponse:
    pages = _open(desk)[0]
    category = pages.giving.category(prize_id or 0)
    clash = _merge(request, PrizeForm(None, category.prize, pages.giving.rules)) if category else ""
    return prize_pages.edit(request, pages, prize_id, clash)


@organiser
def prize_rules(request: HttpRequest, desk: Desk) -> HttpResponse:
    pages = _open(desk)[0]
    clash = _merge(request, PrizeRulesForm(None, pages.giving.rules))
    return prize_pages.rules(request, pages, clash)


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
def sheet(request: HttpRequest, desk: Desk, kind: str) -> HttpResponse:
    pages, found = _open(desk)
    arbiters = {part.tournament.arbiter for part, _giving in found.sections}
    arbiter = arbiters.pop() if len(arbiters) == 1 else ""
    paper = found.paper
    return prize_pages.sheet(request, pages, kind, paper, occasion=desk.container, arbiter=arbiter)


urlpatterns = [
    path("prizes/", prizes, name="manage-prizes"),
    path("prizes/new/", edit_prize),
    path("prizes/rules/", prize_rules),
    path("prizes/<int:prize_id>/", edit_prize),
    path("prizes/<int:prize_id>/remove/", remove_prize),
    path("prizes/<int:prize_id>/move/", move_prize),
    path("prizes/<int:prize_id>/overrule/", overrule),
    path("prizes/ceremony/", sheet, {"kind": "ceremony"}),
    path("prizes/cash/", sheet, {"kind": "cash"}),
    path("prizes/certificates/", sheet, {"kind": "certificates"}),
]
