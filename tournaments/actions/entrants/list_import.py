"""Importing a list into a tournament that has players: it adds and updates, and removes nobody."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.actions.entrants.list_plan import DETAILS, Plan, plan_import
from tournaments.actions.entrants.players import Roster, admit, seeds_after_corrections
from tournaments.actions.entrants.teams import set_roster
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Event
from tournaments.models import Entrant, Player
from tournaments.playerlist import ListedPlayer
from tournaments.text.names import fold
from tournaments.text.phrases import Phrase, sentences, some_of

_MOST_NAMED = 3


def new_player(entry: ListedPlayer) -> Player:
    return Player(**{name: getattr(entry, name) for name in ("name", "k_factor", *DETAILS)})


def rosters_of(entries: Sequence[ListedPlayer], *, teams: bool) -> list[Roster]:
    if not teams:
        return [Roster(Entrant(), [new_player(entry)]) for entry in entries]
    members: dict[str, list[ListedPlayer]] = defaultdict(list)
    for entry in entries:
        members[fold(entry.team)].append(entry)
    return [
        Roster(Entrant(name=team[0].team), list(map(new_player, team))) for team in members.values()
    ]


def import_list(
    actor: Actor,
    entries: Sequence[ListedPlayer],
    *,
    teams: bool,
    half_points: bool = False,
    answers: Mapping[str, str] | None = None,
    update_only: bool = False,
) -> None:
    with writing(actor, "import-players", even_if_finished=True) as write:
        plan = plan_import(
            write.event, entries, teams=teams, answers=answers, update_only=update_only
        )
        if plan.conflicts:
            raise RefusedError(plan.conflicts[0])
        if not (plan.added or plan.updates or plan.moves):
            raise RefusedError(_("This list has nothing to add and nothing to update."))
        if plan.newcomers:
            admit(write, rosters_of(plan.newcomers, teams=teams), half_points=half_points)
        for update in plan.updates:
            write.update(update.player, **update.values)
        _change_rosters(write, plan, entries)
        write.summary = sentences(*_summary(plan), *seeds_after_corrections(write))


def _change_rosters(write: Write, plan: Plan, entries: Sequence[ListedPlayer]) -> None:
    """Players join at the bottom, and fill the boards that were to stay empty."""
    event = write.event
    joining: dict[int, list[Player]] = defaultdict(list)
    for move in plan.moves:
        joining[move.new.id].append(write.update(move.player, entrant_id=move.new.id))
    recruits = {}
    for team, entry in plan.recruits:
        player = recruits[entry] = new_player(entry)
        joining[team.id].append(player)
        player.entrant_id, player.board = team.id, len(team.players) + len(joining[team.id])
    write.create_all(list(recruits.values()))
    moved = {move.player.pk for move in plan.moves}
    traded = {team.id for move in plan.moves for team in (move.old, move.new)}
    meant = (found or recruits.get(e) for found, e in zip(plan.found, entries, strict=True))
    lines = {player.pk: at for at, player in enumerate(meant) if player and traded}
    for team in event.competitors.values():
        short = team.id in joining and len(team.players) < event.tournament.boards
        if team.id in traded or (short and any(team.id in s.places for s in event.sheets)):
            roster = [*(p for p in team.players if p.pk not in moved), *joining[team.id]]
            if all(player.pk in lines for player in roster):  # the list gives the whole team
                roster.sort(key=lambda player: lines[player.pk])
            # Two of these teams may be about to meet, so each must see the line-ups made so far.
            step = Write(write.tournament, write.reread())
            set_roster(step, team, roster)
            write.edits += step.edits
    if moved:
        _require_own_players(write.reread())


def _require_own_players(event: Event) -> None:
    """A line-up that was set by hand does not follow its roster."""
    for board in (board for sheet in event.sheets for board in sheet.boards):
        for player, side in ((board.white, board.white_side), (board.black, board.black_side)):
            if player and player.entrant_id != side.competitor.id:
                raise RefusedError(
                    _("Nothing is imported: %(name)s is in a line-up of %(team)s (%(round)s).")
                    % {"name": player, "team": side.competitor, "round": board.table.sheet.title}
                )


def _summary(plan: Plan) -> list[Phrase]:
    parts = {
        "list-added": [entry.name for entry in plan.added],
        "list-updated": [update.player.label for update in plan.updates],
        "list-moved": [move.player.label for move in plan.moves],
        "list-too-late": [entry.name for entry in plan.turned_away],
    }
    return [Phrase(key, names=some_of(names, _MOST_NAMED)) for key, names in parts.items() if names]
