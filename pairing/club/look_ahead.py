"""Leaving the natural pairing when, and only when, it would strand a later round."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pairing.club.graph import Graph, Matcher, Table, outside, without
from pairing.club.plans import Plan, find_plan
from pairing.club.systems import System

_LARGEST_FIELD = 40
_THOROUGH_TRIES = 40
_QUICK_TRIES = 4
_ROUNDS_RANKED = 1500
_ROUNDS_TRIED = 100
_MOST_SHORTFALLS = 4


def look_ahead(system: System, natural: list[Table]) -> list[Table]:
    """`natural`, or the nearest round after which more of the planned rounds can be paired."""
    field = system.field
    if field.size > _LARGEST_FIELD or outside(field.legal, natural):
        return natural
    future = _Future(system)
    most = future.most_rounds()
    for rounds in range(most, max(1, most - _MOST_SHORTFALLS), -1):
        graph = future.graph(rounds)
        if _cannot_strand(graph, rounds):
            break
        if future.plan(without(graph, natural), rounds - 1, _THOROUGH_TRIES) is not None:
            break
        plan = future.plan(graph, rounds, _THOROUGH_TRIES)
        if plan is not None and (safe := future.nearest_safe(natural, graph, plan)):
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
        self._labels = [*field.seat_of, 0]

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

    def plan(self, graph: Graph, rounds: int, tries: int) -> Plan | None:
        return find_plan(graph, self._labels, rounds, tries)

    def nearest_safe(self, natural: list[Table], graph: Graph, plan: Plan) -> list[Table] | None:
        """The least disturbing round that leaves room for as many rounds as `plan` has."""
        field = self._field
        games = set(field.games(natural))
        known = [tables for tables in plan if not outside(field.legal, tables)]
        others = islice(self._rounds(field.everyone, Matcher(field.legal)), _ROUNDS_RANKED)

        def disturbance(tables: list[Table]) -> tuple[int, ...]:
            return self._disturbance(tables, games)

        ranked = sorted([*others, *known], key=disturbance)[:_ROUNDS_TRIED]
        for tables in ranked + sorted(known, key=disturbance):
            tries = _THOROUGH_TRIES if tables in known else _QUICK_TRIES
            if self.plan(without(graph, tables), len(plan) - 1, tries) is not None:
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
