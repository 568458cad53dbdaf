"""Starting a tournament from an earlier one's settings and players."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from django.db.models import Model

from tournaments.actions.entrants.players import Roster, enter
from tournaments.actions.setup.create import add_stage
from tournaments.actions.write import Write, all_or_nothing, creating, values_of
from tournaments.event import Event
from tournaments.models import Entrant, KeepApart, KeptApart, Link, Player, Stage, Tournament
from tournaments.text.phrases import Phrase
from tournaments.text.timetables import moved

M = TypeVar("M", bound=Model)

_OLDEST = 119

# Columns that apply to one tournament only. Every other column is copied.
_NOT_COPIED: dict[type[Model], set[str]] = {
    Tournament: {
        *("slug", "revision", "epoch", "created_at", "deleted_at", "finished"),
        *("starts_on", "ends_on", "announcement", "timer_ends_at", "sign_up_closes_at"),
    },
    Stage: {"random_seed", "initial_colour", "line_order", "passed_over", "basis"},
    Entrant: {"status", "free_since", "takes_no_prize"},
    Player: {"paid"},
}

# For what the earlier tournament is part of. Each is given that one and the new one.
AFTER_NEXT_WEEK: list[Callable[[Tournament, Tournament], None]] = []


def create_from_earlier(
    earlier: Event, details: Mapping[str, Any], rules: Mapping[str, Any], entrants: Collection[int]
) -> Link:
    """`details` and `rules` are the columns of the tournament and its first stage that differ."""
    with all_or_nothing():
        link = _create(earlier, details, rules, entrants)
        for follow in AFTER_NEXT_WEEK:
            follow(earlier.tournament, link.tournament)
    link.tournament.refresh_from_db()
    return link


def _create(
    earlier: Event, details: Mapping[str, Any], rules: Mapping[str, Any], entrants: Collection[int]
) -> Link:
    kept = [c for c in earlier.competitors.values() if c.id in entrants]
    rosters = {c.id: Roster(copy_of(c.entrant), [copy_of(p) for p in c.players]) for c in kept}
    again = copy_of(earlier.tournament, **details)
    again.timetable = moved(again.timetable, earlier.tournament.starts_on, again.starts_on)
    with creating(again, "create") as (write, link):
        for number, phase in enumerate(earlier.phases, 1):
            add_stage(write, copy_of(phase.stage, **({} if phase.is_playoff else rules)), number)
        years = _year(write.tournament) - _year(earlier.tournament)
        for player in (player for roster in rosters.values() for player in roster.players):
            if player.age.isdecimal():
                player.age = str(min(max(int(player.age) + years, 1), _OLDEST))
        enter(write, list(rosters.values()))
        _keep_apart(write, earlier, rosters)
        write.create_all([copy_of(p, tournament_id=write.tournament.pk) for p in earlier.prizes])
        write.summary = Phrase("created-from-earlier")
    return link


def _year(tournament: Tournament) -> int:
    return (tournament.starts_on or tournament.created_at).year


def _keep_apart(write: Write, earlier: Event, rosters: Mapping[int, Roster]) -> None:
    members = [m for m in earlier.rows.of(KeptApart).values() if m.entrant_id in rosters]
    for pk, group in sorted(earlier.rows.of(KeepApart).items()):
        entrants = [rosters[m.entrant_id].entrant for m in members if m.group_id == pk]
        if len(entrants) > 1:
            again = write.create(copy_of(group, tournament_id=write.tournament.pk))
            write.create_all([KeptApart(group=again, entrant=entrant) for entrant in entrants])


def copy_of(row: M, **instead: Any) -> M:
    """Not yet saved, and without what applies to one tournament only."""
    left = _NOT_COPIED.get(type(row), set())
    return type(row)(**{k: v for k, v in values_of(row).items() if k not in left} | instead)
