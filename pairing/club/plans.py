"""Whether a number of further rounds can all be paired: a search for disjoint full rounds."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from pairing.club.graph import Graph, Table, bit_set, without
from pairing.matching import Matching, bits

Plan = list[list[Table]]

# A plan that exists is nearly always found with little backtracking, so many short tries in
# different orders do better than one long one.
_STEPS_PER_TABLE = 6
_MIN_STEPS = 400


class _OutOfStepsError(Exception):
    pass


class Planner:
    """Searches in the order of `labels`, not of the seats, which change with the scores.

    So a plan that was found while pairing one round is found again when the next is paired.
    """

    def __init__(self, labels: Sequence[int]) -> None:
        self.steps_taken = 0
        self._labels = labels
        self._give_up_at = 0

    def find(self, graph: Graph, rounds: int, steps: int) -> Plan | None:
        """`rounds` full rounds with no table twice, if any are found in about `steps` steps."""
        seats = sorted(range(len(graph)), key=self._labels.__getitem__)
        per_try = max(_MIN_STEPS, _STEPS_PER_TABLE * rounds * len(graph) // 2)
        for attempt in range(max(1, steps // per_try)):
            random.Random(attempt).shuffle(seats)  # seeded, so the result is repeatable
            place = {seat: index for index, seat in enumerate(seats)}
            reordered = [bit_set(place[other] for other in bits(graph[seat])) for seat in seats]
            self._give_up_at = self.steps_taken + per_try
            try:
                plan = self._plan(reordered, rounds)
            except _OutOfStepsError:
                continue
            if plan is None:
                return None
            return [[(seats[a], seats[b]) for a, b in tables] for tables in plan]
        return None

    def _plan(self, graph: Graph, rounds: int) -> Plan | None:
        if rounds == 0:
            return []
        everyone = (1 << len(graph)) - 1
        fewest_options = min(range(len(graph)), key=lambda seat: graph[seat].bit_count())
        choice = graph[fewest_options].bit_count()
        if choice < rounds or not Matching(graph).perfect:
            return None
        options = list(graph)
        if choice == rounds:
            # This seat must use all its tables, in any order, so fix the first one in this round.
            _, *later = bits(graph[fewest_options])
            options = without(graph, ((fewest_options, other) for other in later))
        for tables in self._rounds(options, everyone):
            rest = self._plan(without(graph, tables), rounds - 1)
            if rest is not None:
                return [tables, *rest]
        return None

    def _rounds(self, graph: Graph, waiting: int) -> Iterator[list[Table]]:
        if not waiting:
            yield []
            return
        self.steps_taken += 1
        if self.steps_taken > self._give_up_at:
            raise _OutOfStepsError
        seat = min(bits(waiting), key=lambda seat: (graph[seat] & waiting).bit_count())
        for opponent in bits(graph[seat] & waiting):
            for tables in self._rounds(graph, waiting ^ (1 << seat | 1 << opponent)):
                yield [(seat, opponent), *tables]
