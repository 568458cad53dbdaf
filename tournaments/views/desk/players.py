"""The organiser's list of players."""

from collections.abc import Callable, Collection
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _

from tournaments.actions.entrants import players, several
from tournaments.actions.rounds import by_hand
from tournaments.actions.write import Actor, RefusedError
from tournaments.display import waiting
from tournaments.display.player_table import Listing, entries_of
from tournaments.forms import edited
from tournaments.forms.desk import ticked
from tournaments.forms.player import EntrantForm, PlayerForm
from tournaments.forms.player_list import PlayerListForm
from tournaments.models import Entrant
from tournaments.ratinglists.store import loaded_lists
from tournaments.views.desk.editing import edits
from tournaments.views.desk.player_table import TablePages
from tournaments.web.access import Desk, action, organiser


class _Pages(TablePages):
    frame = "manage/base.html"

    def __init__(self, desk: Desk) -> None:
        event, url = desk.event, reverse("manage-players", args=[desk.slug])
        super().__init__(desk.request, url, entries_of(event, event.competitors.values()))
        self.desk = desk

    def render(self, template: str, status: int, **context: Any) -> HttpResponse:
        return self.desk.page(template, status, **context)

    def render_list(self, status: int, **context: Any) -> HttpResponse:
        if "form" not in context:
            context |= {"form": _adding_form(self.desk), "half_points": False}
        return self.render(
            "manage/players.html", status, has_rating_list=bool(loaded_lists()), **context
        )

    def apply(self, operation: several.Operation, entrant_ids: Collection[int]) -> bool:
        several.apply(self.desk.actor, operation, entrant_ids)
        return bool(self.desk.actor.changes)

    def at_desk_of(self, entrant_id: int, save: Callable[[Actor], None]) -> None:
        save(self.desk.actor)


def to_list(desk: Desk) -> HttpResponse:
    """In the order, and with the search, that the request's address carries."""
    return redirect(
        f"{reverse('manage-players', args=[desk.slug])}{Listing.read(desk.request.GET)}"
    )


def _adding_form(desk: Desk, *posted: Any) -> PlayerListForm:
    teams = desk.tournament.for_teams
    form = PlayerListForm(*posted or (None,), teams=teams, into=desk.event)
    form.fields["players"].label = _("Add teams") if teams else _("Add players")
    form.fields["players"].widget.attrs["rows"] = 3
    return form


@organiser
def player_list(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = _adding_form(desk, request.POST or None, request.FILES or None)
    half_points = request.POST.get("missed") == "half"
    if form.is_valid():
        rosters = form.rosters()
        try:
            if len(rosters) == 1 and ("round" in request.POST or _takes_latecomers(desk)):
                arrived = players.add_latecomer(desk.actor, rosters[0], half_points=half_points)
            else:
                players.add_players(desk.actor, rosters, half_points=half_points)
                return to_list(desk)
        except RefusedError as refusal:
            form.add_error("players", str(refusal))
        else:
            return _seat_latecomer(desk, arrived)
    return _Pages(desk).show(422 if form.errors else 200, form=form, half_points=half_points)


@organiser
def edit_row(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    return _Pages(desk).edit(entrant_id)


@organiser
def act_on_several(request: HttpRequest, desk: Desk) -> HttpResponse:
    return _Pages(desk).act()


def _takes_latecomers(desk: Desk) -> bool:
    phase = desk.event.phase
    return bool(phase.published) and phase.format.takes_late_entries


def _seat_latecomer(desk: Desk, entrant_id: int) -> HttpResponse:
    """If the game is refused they stay entered, and the round's page offers other games."""
    posted = desk.request.POST
    numbers, against = ticked(posted, "round"), ticked(posted, "against")
    event = desk.event
    sheet = event.current
    if sheet and waiting.forfeited_by(sheet, event.competitors[entrant_id]):
        return desk.go("turned-up", sheet.number, entrant_id)
    if numbers and against:
        by_hand.seat_together(desk.actor, numbers[0], [entrant_id, *against])
    elif not desk.actor.changes:  # a no-show, after the next round has been paired
        messages.info(desk.request, _("They are in the list, and will be paired as usual."))
    return desk.go() if numbers else to_list(desk)


@organiser
@edits(edited.player)
def edit_player(request: HttpRequest, desk: Desk, player_id: int) -> HttpResponse:
    event = desk.event
    if player_id not in event.players:
        raise RefusedError(_("That player is no longer in the list."))
    player = event.players[player_id]
    competitor = event.competitors[player.entrant_id]
    form = PlayerForm(request.POST or None, player)
    entry = EntrantForm(request.POST or None, competitor.entrant)
    if form.is_valid() and entry.is_valid():
        try:
            players.edit_player(desk.actor, player_id, form.values(), entry.values())
            return to_list(desk)
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
    return desk.page(
        "manage/player.html",
        status=422 if form.errors or entry.errors else 200,
        form=form,
        entry=entry,
        player=player,
        competitor=competitor,
        paired=event.has_paired(competitor),
        listing=Listing.read(request.GET),
    )


@organiser
@action
def set_status(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    status = request.POST.get("status")
    if status in Entrant.Status.values:
        players.set_status(desk.actor, entrant_id, Entrant.Status(status))
    return desk.back()


@organiser
@action
def remove(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    players.remove(desk.actor, entrant_id)
    return to_list(desk)


urlpatterns = [
    path("players/", player_list, name="manage-players"),
    path("players/rows/<int:entrant_id>/", edit_row),
    path("players/several/", act_on_several),
    path("players/<int:player_id>/", edit_player, name="edit-player"),
    path("entrants/<int:entrant_id>/status/", set_status, name="set-status"),
    path("entrants/<int:entrant_id>/remove/", remove, name="remove-entrant"),
]
