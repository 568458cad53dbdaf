"""Whether a number of further rounds can all be paired: a search for disjoint full rounds."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from pairing.club.graph import Graph, Matcher, Table, bit_set, without
from pairing.matching import bits

Plan = list[list[Table]]

# A plan that exists is nearly always found with little backtracking, so many short tries in
# different orders do better than one long one.
_STEPS_PER_TABLE = 6
_LEAST_STEPS = 400


class _OutOfStepsError(Exception):
    pass


def find_plan(graph: Graph, labels: Sequence[int], rounds: int, tries: int) -> Plan | None:
    """`rounds` full rounds with no table twice, or None if there are none or none was found.

    The search follows `labels`, not the seats, which change with the scores. So a plan found
    while pairing one round is found again when the next is paired.
    """
    seats = sorted(range(len(graph)), key=labels.__getitem__)
    steps = max(_LEAST_STEPS, _STEPS_PER_TABLE * rounds * len(graph) // 2)
    for attempt in range(tries):
        random.Random(attempt).shuffle(seats)  # a fixed series of orders, not a draw
        place = {seat: index for index, seat in enumerate(seats)}
        reordered = [bit_set(place[other] for other in bits(graph[seat])) for seat in seats]
        try:
            plan = _Planner(steps).plan(reordered, rounds)
        except _OutOfStepsError:
            continue
        if plan is None:
            return None
        return [[(seats[a], seats[b]) for a, b in tables] for tables in plan]
    return None


class _Planner:
    def __init__(self, steps: int) -> None:
        self._steps = steps

    def plan(self, graph: Graph, rounds: int) -> Plan | None:
        if rounds == 0:
            return []
        everyone = (1 << len(graph)) - 1
        tightest = min(range(len(graph)), key=lambda seat: graph[seat].bit_count())
        choice = graph[tightest].bit_count()
        if choice < rounds or not Matcher(graph).fits(everyone):
            return None
        options = list(graph)
        if choice == rounds:
            # Each of this seat's tables falls in some round, so one may as well fall in this one.
            _, *later = bits(graph[tightest])
            options = without(graph, ((tightest, other) for other in later))
        for tables in self._rounds(options, everyone):
            rest = self.plan(without(graph, tables), rounds - 1)
            if rest is not None:
                return [tables, *rest]
        return None

    def _rounds(self, graph: Graph, waiting: int) -> Iterator[list[Table]]:
        if not waiting:
            yield []
            return
        self._steps -= 1
        if self._steps < 0:
            raise _OutOfStepsError
        seat = min(bits(waiting), key=lambda seat: (graph[seat] & waiting).bit_count())
        for opponent in bits(graph[seat] & waiting):
            for tables in self._rounds(graph, waiting ^ (1 << seat | 1 << opponent)):
                yield [(seat, opponent), *tables]
