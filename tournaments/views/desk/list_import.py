"""Adding and updating players from a list."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.entrants.list_import import import_list
from tournaments.actions.write import RefusedError
from tournaments.forms.list_import import ListImportForm
from tournaments.forms.player_list import PlayerListForm
from tournaments.web.access import Desk, action, organiser


@organiser
def import_players(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = ListImportForm(request.POST or None, request.FILES or None, desk.event)
    half_points = request.POST.get("missed") == "half"
    if form.is_valid():
        try:
            import_list(
                desk.actor,
                form.entries,
                teams=form.teams,
                half_points=half_points,
                answers=form.same_people,
                update_only=form.update_only,
            )
            return desk.go("manage-players")
        except RefusedError as refusal:
            form.add_error("players", str(refusal))
    status = 422 if form.errors else 200
    return desk.page("lists/import.html", status, form=form, half_points=half_points, updating=True)


@organiser
@action
def preview(request: HttpRequest, desk: Desk, updating: bool) -> HttpResponse:
    """The list as it would be read, while it is being typed."""
    form: PlayerListForm
    if updating:
        form = ListImportForm(request.POST, request.FILES, desk.event)
    else:
        teams = desk.tournament.for_teams
        form = PlayerListForm(request.POST, request.FILES, teams=teams, into=desk.event)
    return desk.page("lists/live.html", form=form, updating=updating)


urlpatterns = [
    path("players/import/", import_players, name="import-players"),
    path("players/import/preview/", preview, {"updating": True}, name="preview-import"),
    path("players/preview/", preview, {"updating": False}, name="preview-players"),
]
