"""An arena's end time, its automatic pairing, and games that are not played."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.rounds import arena
from tournaments.actions.write import RefusedError
from tournaments.forms.arena import CancelForm, EndForm
from tournaments.web.access import Desk, action, organiser


@organiser
@action
def end(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = EndForm(request.POST)
    if "now" in request.POST:
        arena.set_end(desk.actor, None)
    elif form.is_valid():
        arena.set_end(desk.actor, form.cleaned_data["ends"])
    else:
        raise RefusedError(_("Give the end as a time, such as 21:30."))
    return desk.go()


@organiser
@action
def pair_by_itself(request: HttpRequest, desk: Desk) -> HttpResponse:
    arena.set_pairs_by_itself(desk.actor, on="on" in request.POST)
    return desk.go()


@organiser
@action
def cancel(request: HttpRequest, desk: Desk, match: int) -> HttpResponse:
    form = CancelForm(request.POST)
    if not form.is_valid():
        raise RefusedError(_("That player is not in this game."))
    arena.cancel_game(desk.actor, match, form.cleaned_data["pausing"])
    return desk.go()


urlpatterns = [
    path("arena/end/", end, name="arena-end"),
    path("arena/by-itself/", pair_by_itself, name="arena-by-itself"),
    path("matches/<int:match>/cancel/", cancel, name="cancel-game"),
]
