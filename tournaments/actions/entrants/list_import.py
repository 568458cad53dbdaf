"""Importing a list into a tournament that has players: it adds and updates, and removes nobody."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.checks import not_told_apart
from tournaments.actions.entrants.list_matching import Doubt, Matching
from tournaments.actions.entrants.players import Roster, admit
from tournaments.actions.entrants.teams import set_roster
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Competitor, Event
from tournaments.models import Entrant, Player
from tournaments.playerlist import MAX_PLAYERS, ListedPlayer, Role
from tournaments.text.identity import People, name_key
from tournaments.text.names import fold
from tournaments.text.phrases import Phrase, sentences, some_of

_DETAILS = (
    *("rating", "club", "tag", "title", "federation", "fide_id", "sex", "birth_date"),
    *("age", "section", "national_id", "paid", "note"),
)
_MOST_NAMED = 3


@dataclass(frozen=True)
class Update:
    player: Player
    values: dict[str, Any]

    @property
    def changes(self) -> list[tuple[str, Any, Any]]:
        """Each detail's label, with its value before and after."""
        return [(Role(n).label, getattr(self.player, n), new) for n, new in self.values.items()]


@dataclass(frozen=True)
class Move:
    player: Player
    old: Competitor
    new: Competitor


@dataclass
class Plan:
    """What an import would do. While there is a conflict, it does nothing."""

    newcomers: list[ListedPlayer] = field(
        default_factory=list
    )  # individuals, or players of new teams
    recruits: list[tuple[Competitor, ListedPlayer]] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    turned_away: list[ListedPlayer] = field(default_factory=list)  # the field has closed
    updates: list[Update] = field(default_factory=list)
    unchanged: list[Player] = field(default_factory=list)
    unlisted: list[Player] = field(default_factory=list)
    passed_over: list[ListedPlayer] = field(default_factory=list)  # with "update only"
    doubts: list[Doubt] = field(default_factory=list)  # an open one is also a conflict
    found: list[Player | None] = field(default_factory=list)  # for each entry of the list
    conflicts: list[str] = field(default_factory=list)

    @property
    def added(self) -> list[ListedPlayer]:
        return [*self.newcomers, *(entry for _team, entry in self.recruits)]


def new_player(entry: ListedPlayer) -> Player:
    return Player(name=entry.name, **{name: getattr(entry, name) for name in _DETAILS})


def rosters_of(entries: Sequence[ListedPlayer], *, teams: bool) -> list[Roster]:
    if not teams:
        return [Roster(Entrant(), [new_player(entry)]) for entry in entries]
    members: dict[str, list[ListedPlayer]] = defaultdict(list)
    for entry in entries:
        members[fold(entry.team)].append(entry)
    return [
        Roster(Entrant(name=team[0].team), list(map(new_player, team))) for team in members.values()
    ]


def already_in(event: Event, entries: Sequence[ListedPlayer]) -> list[Player]:
    known = People(event.players.values())
    return [player for e in entries if (player := known.with_id(e) or known.twin(e))]


def similar_names(event: Event, entries: Sequence[ListedPlayer]) -> list[tuple[str, Player]]:
    """Each listed name that is nearly a player's, with that player."""
    known = People(event.players.values())
    return [(entry.name, near[0]) for entry in entries if (near := known.similar(entry))]


def plan_import(
    event: Event,
    entries: Sequence[ListedPlayer],
    *,
    teams: bool,
    answers: Mapping[str, str] | None = None,
    update_only: bool = False,
) -> Plan:
    """`teams` says whether the entries name their teams. `answers` go by `Doubt.key`."""
    matching = Matching(event.players.values(), entries, answers or {}, update_only=update_only)
    plan = Plan(doubts=list(matching.doubts.values()), found=matching.found)
    by_name = {c.sort_name: c for c in event.competitors.values()} if teams else {}
    listed: dict[int, ListedPlayer] = {}
    for at, (entry, player) in enumerate(zip(entries, matching.found, strict=True)):
        doubt = matching.doubts.get(at)
        if doubt and not doubt.answer:
            plan.conflicts.append(doubt.question)
            continue
        if player is None:
            if update_only:
                plan.passed_over.append(entry)
            elif twin := matching.known.twin(entry):
                plan.conflicts.append(not_told_apart(twin))
            else:
                _plan_entry(plan, event, entry, by_name.get(fold(entry.team)), teams)
            continue
        team = event.competitors[player.entrant_id]
        first = listed.setdefault(player.pk, entry)
        if conflict := _conflict(entry, first, player, matching.known):
            plan.conflicts.append(conflict)
            continue
        if moved := teams and team.sort_name != fold(entry.team):
            _plan_move(plan, event, entry, player, by_name.get(fold(entry.team)))
        if values := _new_values(player, entry):
            plan.updates.append(Update(player, values))
        elif not moved:
            plan.unchanged.append(player)
    plan.conflicts += _emptied_teams(plan)
    plan.unlisted = [player for pk, player in sorted(event.players.items()) if pk not in listed]
    if len(event.players) + len(plan.added) > MAX_PLAYERS:
        too_many = _("A tournament has at most %(most)d players.")
        plan.conflicts.append(too_many % {"most": MAX_PLAYERS})
    return plan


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
        write.summary = _summary(plan)


def _plan_entry(
    plan: Plan, event: Event, entry: ListedPlayer, team: Competitor | None, teams: bool
) -> None:
    if event.tournament.for_teams and not teams:
        message = _("“%(name)s” is in no team here. To add a player, list them under their team.")
        plan.conflicts.append(message % {"name": entry.name})
    elif event.tournament.finished or (event.phase.field_is_locked and not team):
        plan.turned_away.append(entry)
    elif team:
        plan.recruits.append((team, entry))
    else:
        plan.newcomers.append(entry)


def _plan_move(
    plan: Plan, event: Event, entry: ListedPlayer, player: Player, new: Competitor | None
) -> None:
    old = event.competitors[player.entrant_id]
    if event.tournament.finished or any(sheet.has_results for sheet in event.published):
        message = _(
            "“%(name)s” plays for %(team)s, not %(listed)s, and cannot change teams now that "
            "results are in. List them under %(team)s, or leave them out."
        )
    elif new is None:
        message = _(
            "“%(name)s” plays for %(team)s, not %(listed)s, which is no team here. "
            "Rename their team, or add the new one first."
        )
    else:
        plan.moves.append(Move(player, old, new))
        return
    plan.conflicts.append(message % {"name": entry.name, "team": old, "listed": entry.team})


def _emptied_teams(plan: Plan) -> list[str]:
    joined = {team.id for team, _entry in plan.recruits} | {move.new.id for move in plan.moves}
    leaving = Counter(move.old.id for move in plan.moves)
    left = {move.old.id: move.old for move in plan.moves if move.old.id not in joined}
    message = _("%(team)s would be left without a player. Remove that team first.")
    return [message % {"team": t} for pk, t in left.items() if leaving[pk] == len(t.players)]


def _conflict(
    entry: ListedPlayer, first: ListedPlayer, player: Player, known: People[Player]
) -> str:
    namesakes = known.namesakes(entry)
    if first is not entry:
        message = _("“%(first)s” and “%(name)s” are both %(player)s, by name or ID. Keep one.")
    elif player in namesakes or not known.twin(entry):
        return ""
    elif entry.fide_id == player.fide_id != "":
        message = _("“%(name)s” has the FIDE ID of %(player)s, who is someone else. Correct it.")
    else:
        message = _("“%(name)s” has the ID of %(player)s, who is someone else. Correct it.")
    return message % {"name": entry.name, "first": first.name, "player": player}


def _new_values(player: Player, entry: ListedPlayer) -> dict[str, Any]:
    """A blank cell erases nothing, and another spelling of the same name changes nothing."""
    values = {name: getattr(entry, name) for name in _DETAILS}
    if player.birth_date.startswith(entry.birth_date):  # a year alone must not replace a full date
        del values["birth_date"]
    if name_key(entry.name) != name_key(player.name) and fold(entry.name) != fold(player.name):
        values = {"name": entry.name, **values}
    return {
        name: value for name, value in values.items() if value and value != getattr(player, name)
    }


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


def _summary(plan: Plan) -> Phrase:
    parts = {
        "list-added": [entry.name for entry in plan.added],
        "list-updated": [update.player.label for update in plan.updates],
        "list-moved": [move.player.label for move in plan.moves],
        "list-too-late": [entry.name for entry in plan.turned_away],
    }
    return sentences(
        *(Phrase(key, names=some_of(names, _MOST_NAMED)) for key, names in parts.items() if names)
    )
