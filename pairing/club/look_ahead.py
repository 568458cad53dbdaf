"""Change the natural pairing only if it would make a later round impossible to pair."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pairing.club.graph import Graph, Matcher, Table, count_disallowed, without
from pairing.club.plans import Plan, Planner
from pairing.club.systems import System

_MAX_FIELD = 40
_MAX_ALTERNATIVES = 1500
# Limits in planner steps: for a main search, for each alternative tried, and for the whole round.
_STEPS_FULL_SEARCH = 16_000
_STEPS_QUICK_SEARCH = 2_000
_STEPS_PER_ROUND = 80_000


def look_ahead(system: System, natural: list[Table]) -> list[Table]:
    """`natural`, or the nearest round after which more of the planned rounds can be paired."""
    field = system.field
    if field.size > _MAX_FIELD or count_disallowed(field.legal, natural):
        return natural
    remaining = _RemainingRounds(system)
    for rounds in range(remaining.max_rounds(), 1, -1):
        graph = remaining.graph(rounds)
        if _always_pairable(graph, rounds) or remaining.out_of_steps:
            break
        if remaining.planner.find(without(graph, natural), rounds - 1, _STEPS_FULL_SEARCH):
            break
        plan = remaining.planner.find(graph, rounds, _STEPS_FULL_SEARCH)
        if plan and (safe := remaining.nearest_safe(natural, graph, plan)):
            return safe
    return natural


def _always_pairable(graph: Graph, rounds: int) -> bool:
    """A round can be paired while everyone may still meet half the field (Dirac's theorem)."""
    return min(row.bit_count() for row in graph) - (rounds - 1) >= len(graph) // 2


class _RemainingRounds:
    """The rounds from this one on, for the players who are here now."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._field = field = system.field
        self.planner = Planner([*field.seat_of, 0])

    @property
    def out_of_steps(self) -> bool:
        return self.planner.steps_taken > _STEPS_PER_ROUND

    def max_rounds(self) -> int:
        """The rounds still planned, or fewer if there are too few opponents or games left."""
        field = self._field
        opponents = [(row & field.player_seats).bit_count() for row in field.no_rematch]
        opponents = opponents[: len(field.players)]
        return min(
            field.history.total_rounds - field.history.rounds,
            min(opponents) + (field.bye is not None),
            sum(opponents) // 2 // (len(field.players) // 2),
        )

    def graph(self, rounds: int) -> Graph:
        """The tables allowed over `rounds` rounds. If the byes due run out, anyone may have one."""
        field = self._field
        runs_out = field.bye is not None and field.legal[field.bye].bit_count() < rounds
        return field.no_rematch if runs_out else field.legal

    def nearest_safe(self, natural: list[Table], graph: Graph, plan: Plan) -> list[Table] | None:
        """The round closest to `natural` that still allows as many rounds as `plan` has."""
        field = self._field
        games = set(field.games(natural))
        known = [tables for tables in plan if not count_disallowed(field.legal, tables)]
        others = islice(self._rounds(field.everyone, Matcher(field.legal)), _MAX_ALTERNATIVES)

        def disturbance(tables: list[Table]) -> tuple[int, ...]:
            return self._disturbance(tables, games)

        for tables in sorted([*others, *known], key=disturbance):
            if self.out_of_steps:
                break
            steps = _STEPS_FULL_SEARCH if tables in known else _STEPS_QUICK_SEARCH
            if self.planner.find(without(graph, tables), len(plan) - 1, steps):
                return tables
        return min(known, key=disturbance, default=None)

    def _disturbance(self, tables: list[Table], natural: set[Table]) -> tuple[int, ...]:
        system, field = self._system, self._field
        games, bye = field.games(tables), field.bye_receiver(tables)
        return (
            count_disallowed(field.not_forbidden, games),
            0 if bye is None else system.bye_order.index(bye),
            sum((field.scores[a] - field.scores[b]) ** 2 for a, b in games),
            count_disallowed(system.no_colour_clash, games),
            len(natural.difference(games)),
        )

    def _rounds(self, waiting: int, legal: Matcher) -> Iterator[list[Table]]:
        """Every legal round, the most natural first."""
        if not waiting:
            yield []
            return
        seat, opponents = self._system.next_to_pair(waiting)
        for opponent in opponents:
            rest = waiting ^ (1 << seat | 1 << opponent)
            if legal.neighbours[seat] >> opponent & 1 and legal.can_pair(rest):
                for tables in self._rounds(rest, legal):
                    yield [(seat, opponent), *tables]
