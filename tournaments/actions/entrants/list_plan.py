"""What importing a list would do to a tournament's players. Nothing is written here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tournaments.actions.checks import not_told_apart
from tournaments.actions.entrants.list_matching import Doubt, Matching
from tournaments.event import Competitor, Event
from tournaments.models import Player
from tournaments.playerlist import MAX_PLAYERS, ListedPlayer, Role
from tournaments.text.identity import People, name_key
from tournaments.text.names import fold

DETAILS = (
    *("rating", "club", "tag", "title", "federation", "fide_id", "sex", "birth_date"),
    *("age", "section", "national_id", "paid", "note"),
)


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
        if conflict := conflict_of(entry, first, player, matching.known):
            plan.conflicts.append(conflict)
            continue
        if moved := teams and team.sort_name != fold(entry.team):
            _plan_move(plan, event, entry, player, by_name.get(fold(entry.team)))
        if values := new_values(player, entry):
            plan.updates.append(Update(player, values))
        elif not moved:
            plan.unchanged.append(player)
    plan.conflicts += _emptied_teams(plan)
    plan.unlisted = [player for pk, player in sorted(event.players.items()) if pk not in listed]
    if len(event.players) + len(plan.added) > MAX_PLAYERS:
        too_many = _("A tournament has at most %(most)d players.")
        plan.conflicts.append(too_many % {"most": MAX_PLAYERS})
    return plan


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


def conflict_of(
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


def new_values(player: Player, entry: ListedPlayer) -> dict[str, Any]:
    """A blank cell erases nothing, and another spelling of the same name changes nothing."""
    values = {name: getattr(entry, name) for name in DETAILS}
    if player.birth_date.startswith(entry.birth_date):  # a year alone must not replace a full date
        del values["birth_date"]
    if name_key(entry.name) != name_key(player.name) and fold(entry.name) != fold(player.name):
        values = {"name": entry.name, **values}
    return {
        name: value for name, value in values.items() if value and value != getattr(player, name)
    }
