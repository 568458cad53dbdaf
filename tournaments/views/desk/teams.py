"""Rosters and line-ups."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants import teams
from tournaments.actions.rounds.line_ups import set_line_ups
from tournaments.actions.write import RefusedError
from tournaments.forms import edited
from tournaments.forms.player_list import PlayerListForm
from tournaments.forms.teams import LineUpForm, MakeTeamsForm, TeamForm
from tournaments.views.desk.editing import edits
from tournaments.views.desk.players import to_list
from tournaments.web.access import Desk, action, organiser


@organiser
def make_teams(request: HttpRequest, desk: Desk) -> HttpResponse:
    if desk.tournament.for_teams or desk.event.published:
        raise RefusedError(_("Teams are drawn once, before play begins."))
    form = MakeTeamsForm(request.POST or None)
    if form.is_valid():
        try:
            teams.make_teams(desk.actor, **form.cleaned_data)
            return desk.go("manage-players")
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return desk.page("manage/teams/make.html", 422 if form.errors else 200, form=form)


@organiser
@edits(edited.team)
def edit_team(request: HttpRequest, desk: Desk, entrant_id: int) -> HttpResponse:
    if not desk.tournament.for_teams:
        return desk.go("manage-players")
    team = competitor_of(desk.event, entrant_id)
    adding = "players" in request.POST
    form = TeamForm(None if adding else request.POST or None, team.entrant)
    newcomers = PlayerListForm(request.POST if adding else None, into=desk.event)
    newcomers.fields["players"].label = _("Add to the roster")
    newcomers.fields["players"].widget.attrs["rows"] = 3
    try:
        if form.is_valid():
            teams.edit_team(desk.actor, entrant_id, form.values())
            return to_list(desk)
        if newcomers.is_valid():
            teams.add_to_roster(desk.actor, entrant_id, [r.players[0] for r in newcomers.rosters()])
            return desk.go("edit-team", entrant_id)
    except RefusedError as refusal:
        if adding:
            newcomers.add_error("players", str(refusal))
        else:
            form.add_error("name", str(refusal))
    return desk.page(
        "manage/teams/team.html",
        422 if form.errors or newcomers.errors else 200,
        team=team,
        form=form,
        newcomers=newcomers,
        paired=desk.event.has_paired(team),
    )


@organiser
@action
def move_player(request: HttpRequest, desk: Desk, player_id: int, board: int) -> HttpResponse:
    teams.move_in_roster(desk.actor, player_id, board)
    return desk.back()


@organiser
@action
def remove_player(request: HttpRequest, desk: Desk, player_id: int) -> HttpResponse:
    teams.remove_from_roster(desk.actor, player_id)
    return desk.back()


@organiser
@edits(edited.line_ups)
def line_ups(request: HttpRequest, desk: Desk, match: int) -> HttpResponse:
    table = desk.event.table(match)
    if table is None or not desk.tournament.for_teams:
        raise RefusedError(_("That match is no longer there: its round was drawn again."))
    # A field left out would read as an empty board, so a stale form is shown again, not saved.
    whole = all(name in request.POST for name in LineUpForm(None, table).fields)
    form = LineUpForm(request.POST if whole else None, table)
    if form.is_valid():
        try:
            set_line_ups(desk.actor, match, form.line_ups())
            return desk.go("manage-round", table.sheet.number)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return desk.page("manage/teams/line_ups.html", 422 if form.errors else 200, form=form)


urlpatterns = [
    path("teams/draw/", make_teams, name="make-teams"),
    path("teams/<int:entrant_id>/", edit_team, name="edit-team"),
    path("roster/<int:player_id>/move/<int:board>/", move_player, name="move-player"),
    path("roster/<int:player_id>/remove/", remove_player, name="remove-player"),
    path("matches/<int:match>/line-ups/", line_ups, name="line-ups"),
]
