"""Importing a list into a tournament that has players: it adds and updates, and removes nobody."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.actions.players import Roster, admit
from tournaments.actions.teams import set_roster
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Competitor, Event
from tournaments.models import Entrant, Player
from tournaments.names import fold
from tournaments.playerlist import MAX_PLAYERS, Entry, Role, name_key

_DETAILS = ("rating", "club", "tag", "title", "federation", "fide_id", "sex", "birth_date")
_MOST_NAMED = 3


@dataclass(frozen=True)
class Update:
    player: Player
    values: dict[str, Any]

    @property
    def changes(self) -> list[tuple[str, Any, Any]]:
        """Each detail's label, with its value before and after."""
        return [(Role(n).label, getattr(self.player, n), new) for n, new in self.values.items()]


@dataclass
class Plan:
    """What an import would do. While there is a conflict, it does nothing."""

    newcomers: list[Entry] = field(default_factory=list)  # individuals, or players of new teams
    recruits: list[tuple[Competitor, Entry]] = field(default_factory=list)
    turned_away: list[Entry] = field(default_factory=list)  # the field has closed
    updates: list[Update] = field(default_factory=list)
    unchanged: list[Player] = field(default_factory=list)
    unlisted: list[Player] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)

    @property
    def added(self) -> list[Entry]:
        return [*self.newcomers, *(entry for _team, entry in self.recruits)]


class _Known:
    """Finds who an entry is: by FIDE ID, else by name."""

    def __init__(self, event: Event) -> None:
        players = event.players.values()
        self._ids = {player.fide_id: player for player in players if player.fide_id}
        self._names = {name_key(p.name): p for p in players} | {fold(p.name): p for p in players}

    def named(self, entry: Entry) -> Player | None:
        return self._names.get(fold(entry.name)) or self._names.get(name_key(entry.name))

    def find(self, entry: Entry) -> Player | None:
        return self._ids.get(entry.fide_id) or self.named(entry)


def new_player(entry: Entry) -> Player:
    return Player(name=entry.name, **{name: getattr(entry, name) for name in _DETAILS})


def rosters_of(entries: Sequence[Entry], *, teams: bool) -> list[Roster]:
    if not teams:
        return [Roster(Entrant(), [new_player(entry)]) for entry in entries]
    members: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        members[fold(entry.team)].append(entry)
    return [
        Roster(Entrant(name=team[0].team), list(map(new_player, team))) for team in members.values()
    ]


def already_in(event: Event, entries: Sequence[Entry]) -> list[Player]:
    return list(filter(None, map(_Known(event).find, entries)))


def plan_import(event: Event, entries: Sequence[Entry], *, teams: bool) -> Plan:
    """`teams` says whether the entries name their teams."""
    plan, known = Plan(), _Known(event)
    by_name = {c.sort_name: c for c in event.competitors.values()} if teams else {}
    listed: dict[int, Entry] = {}
    for entry in entries:
        player = known.find(entry)
        if player is None:
            _plan_entry(plan, event, entry, by_name.get(fold(entry.team)), teams)
            continue
        team = event.competitors[player.entrant_id] if teams else None
        first = listed.setdefault(player.pk, entry)
        if conflict := _conflict(entry, first, player, known.named(entry), team):
            plan.conflicts.append(conflict)
        elif values := _new_values(player, entry):
            plan.updates.append(Update(player, values))
        else:
            plan.unchanged.append(player)
    plan.unlisted = [player for pk, player in sorted(event.players.items()) if pk not in listed]
    if len(event.players) + len(plan.added) > MAX_PLAYERS:
        too_many = _("A tournament has at most %(most)d players.")
        plan.conflicts.append(too_many % {"most": MAX_PLAYERS})
    return plan


def import_list(
    actor: Actor, entries: Sequence[Entry], *, teams: bool, half_points: bool = False
) -> None:
    with writing(actor, "import-players", even_if_finished=True) as write:
        plan = plan_import(write.event, entries, teams=teams)
        if plan.conflicts:
            raise RefusedError(plan.conflicts[0])
        if not (plan.added or plan.updates):
            raise RefusedError(_("This list has nothing to add and nothing to update."))
        if plan.newcomers:
            admit(write, rosters_of(plan.newcomers, teams=teams), half_points=half_points)
        for update in plan.updates:
            write.update(update.player, **update.values)
        _recruit(write, plan.recruits)
        write.summary = _summary(plan)


def _plan_entry(
    plan: Plan, event: Event, entry: Entry, team: Competitor | None, teams: bool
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


def _conflict(
    entry: Entry, first: Entry, player: Player, namesake: Player | None, team: Competitor | None
) -> str:
    if first is not entry:
        message = _("“%(first)s” and “%(name)s” are both %(player)s, by name or FIDE ID. Keep one.")
    elif namesake and namesake is not player:
        message = _("“%(name)s” has the FIDE ID of %(player)s, who is someone else. Correct it.")
    elif entry.fide_id and player.fide_id not in ("", entry.fide_id):
        message = _(
            "“%(name)s” is in the tournament with another FIDE ID, %(id)s. Correct one of them or, "
            "if this is someone else, add an initial."
        )
    elif team and team.sort_name != fold(entry.team):
        message = _(
            "“%(name)s” plays for %(team)s, not %(listed)s. Rename that team, or take the player "
            "off its roster first."
        )
    else:
        return ""
    names = {"name": entry.name, "first": first.name, "player": player, "id": player.fide_id}
    return message % (names | {"team": team, "listed": entry.team})


def _new_values(player: Player, entry: Entry) -> dict[str, Any]:
    """A blank cell erases nothing, and another spelling of the same name changes nothing."""
    values = {name: getattr(entry, name) for name in _DETAILS}
    if player.birth_date.startswith(entry.birth_date):  # the year alone says less than the day
        del values["birth_date"]
    if name_key(entry.name) != name_key(player.name) and fold(entry.name) != fold(player.name):
        values = {"name": entry.name, **values}
    return {
        name: value for name, value in values.items() if value and value != getattr(player, name)
    }


def _recruit(write: Write, recruits: Sequence[tuple[Competitor, Entry]]) -> None:
    """They join at the bottom of their rosters, and fill the boards that were to stay empty."""
    joining: dict[int, list[Player]] = defaultdict(list)
    for team, entry in recruits:
        player = new_player(entry)
        joining[team.id].append(player)
        player.entrant_id, player.board = team.id, len(team.players) + len(joining[team.id])
    event = write.event
    short = [pk for pk in joining if len(event.competitors[pk].players) < event.tournament.boards]
    seated = [pk for pk in short if any(pk in sheet.places for sheet in event.sheets)]
    write.create_all([p for pk, players in joining.items() if pk not in seated for p in players])
    for entrant_id in seated:
        # Two of these teams may be about to meet, so each must see the line-ups made so far.
        step = Write(write.tournament, write.reread())
        team = step.event.competitors[entrant_id]
        set_roster(step, team, [*team.players, *step.create_all(joining[entrant_id])])
        write.edits += step.edits


def _summary(plan: Plan) -> str:
    parts = (
        (_("Added: %(names)s."), [entry.name for entry in plan.added]),
        (_("Updated: %(names)s."), [update.player.name for update in plan.updates]),
        (_("Too late to join: %(names)s."), [entry.name for entry in plan.turned_away]),
    )
    return " ".join(sentence % {"names": _some(names)} for sentence, names in parts if names)


def _some(names: Sequence[str]) -> str:
    named, more = ", ".join(names[:_MOST_NAMED]), len(names[_MOST_NAMED:])
    sentence = ngettext("%(names)s and %(count)d other", "%(names)s and %(count)d others", more)
    return sentence % {"names": named, "count": more} if more else named
