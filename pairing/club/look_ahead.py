"""Leaving the natural pairing when, and only when, it would strand a later round."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pairing.club.graph import Graph, Matcher, Table, outside, without
from pairing.club.plans import Plan, Planner
from pairing.club.systems import System

_LARGEST_FIELD = 40
_ROUNDS_RANKED = 1500
# In steps of the planner: for one question, for one of many alternatives, and for the whole round.
_THOROUGH = 16_000
_QUICK = 2_000
_IN_ALL = 80_000


def look_ahead(system: System, natural: list[Table]) -> list[Table]:
    """`natural`, or the nearest round after which more of the planned rounds can be paired."""
    field = system.field
    if field.size > _LARGEST_FIELD or outside(field.legal, natural):
        return natural
    future = _Future(system)
    for rounds in range(future.most_rounds(), 1, -1):
        graph = future.graph(rounds)
        if _cannot_strand(graph, rounds) or future.out_of_steps:
            break
        if future.planner.find(without(graph, natural), rounds - 1, _THOROUGH):
            break
        plan = future.planner.find(graph, rounds, _THOROUGH)
        if plan and (safe := future.nearest_safe(natural, graph, plan)):
            return safe
    return natural


def _cannot_strand(graph: Graph, rounds: int) -> bool:
    """A round can be paired while everyone may still meet half the field (Dirac's theorem)."""
    return min(row.bit_count() for row in graph) - (rounds - 1) >= len(graph) // 2


class _Future:
    """The rounds from this one on, for the players who are here now."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._field = field = system.field
        self.planner = Planner([*field.seat_of, 0])

    @property
    def out_of_steps(self) -> bool:
        return self.planner.steps_taken > _IN_ALL

    def most_rounds(self) -> int:
        """The rounds still planned, or fewer if there are too few opponents or games left."""
        field = self._field
        opponents = [(row & field.player_seats).bit_count() for row in field.fresh]
        opponents = opponents[: len(field.players)]
        return min(
            field.history.total_rounds - field.history.rounds,
            min(opponents) + (field.bye is not None),
            sum(opponents) // 2 // (len(field.players) // 2),
        )

    def graph(self, rounds: int) -> Graph:
        """Once those with the fewest byes have all had another, anyone may have the next."""
        field = self._field
        runs_out = field.bye is not None and field.legal[field.bye].bit_count() < rounds
        return field.fresh if runs_out else field.legal

    def nearest_safe(self, natural: list[Table], graph: Graph, plan: Plan) -> list[Table] | None:
        """The least disturbing round that leaves room for as many rounds as `plan` has."""
        field = self._field
        games = set(field.games(natural))
        known = [tables for tables in plan if not outside(field.legal, tables)]
        others = islice(self._rounds(field.everyone, Matcher(field.legal)), _ROUNDS_RANKED)

        def disturbance(tables: list[Table]) -> tuple[int, ...]:
            return self._disturbance(tables, games)

        for tables in sorted([*others, *known], key=disturbance):
            if self.out_of_steps:
                break
            steps = _THOROUGH if tables in known else _QUICK
            if self.planner.find(without(graph, tables), len(plan) - 1, steps):
                return tables
        return min(known, key=disturbance, default=None)

    def _disturbance(self, tables: list[Table], natural: set[Table]) -> tuple[int, ...]:
        system, field = self._system, self._field
        games, bye = field.games(tables), field.bye_taker(tables)
        return (
            outside(field.apart, games),
            0 if bye is None else system.bye_order.index(bye),
            sum((field.scores[a] - field.scores[b]) ** 2 for a, b in games),
            outside(system.colours_fit, games),
            len(natural.difference(games)),
        )

    def _rounds(self, waiting: int, legal: Matcher) -> Iterator[list[Table]]:
        """Every legal round, the most natural first."""
        if not waiting:
            yield []
            return
        seat, opponents = self._system.turn(waiting)
        for opponent in opponents:
            rest = waiting ^ (1 << seat | 1 << opponent)
            if legal.neighbours[seat] >> opponent & 1 and legal.fits(rest):
                for tables in self._rounds(rest, legal):
                    yield [(seat, opponent), *tables]
