"""Backtracking down the list, pruned by matching tests."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from pairing.club.graph import Graph, Matcher, Table, seated
from pairing.matching import BestMatchings, EdgeCost, Matching, bits

NextToPair = Callable[[int], tuple[int, Iterable[int]]]
"""Given the unpaired seats: the next to pair, and its opponents, the most natural first."""

# One limit never leads into a dead end. Several can, as each is tested on its own.
_MAX_DEAD_ENDS = 1000
# The work allowed for one bracket. Each failed test of the whole field costs one unit a seat.
_MAX_WORK = 100_000


class _Limit(NamedTuple):
    """At most `allowance` of `seats` may go without an opponent from the matcher's graph."""

    matcher: Matcher
    seats: int
    allowance: int
    covers_whole_field: bool = False  # a floater stays in `seats`, to be paired lower down

    def after_table(self, seat: int, opponent: int) -> _Limit | None:
        allowance = self.allowance - (0 if self.matcher.neighbours[seat] >> opponent & 1 else 2)
        return self._reduced(1 << seat | 1 << opponent, allowance)

    def after_float(self, seat: int) -> _Limit | None:
        return self if self.covers_whole_field else self._reduced(1 << seat, self.allowance - 1)

    def opponents(self, seat: int) -> int:
        """Every seat that `after_table` would accept, found in one test."""
        others = self.seats ^ 1 << seat
        left_over, spare = self.matcher.left_over(others), self.matcher.spare()

        def within(allowance: int) -> int:
            return others if left_over < allowance else spare if left_over <= allowance + 1 else 0

        return within(self.allowance) & self.matcher.neighbours[seat] | within(self.allowance - 2)

    def _reduced(self, gone: int, allowance: int) -> _Limit | None:
        seats = self.seats ^ gone
        if allowance < 0 or not self.matcher.can_pair(seats, allowance):
            return None
        return _Limit(self.matcher, seats, allowance, self.covers_whole_field)


class _Step(NamedTuple):
    waiting: int
    limits: Sequence[_Limit]
    table: Table | None = None


def arrange(
    seats: int,
    next_to_pair: NextToPair,
    constraints: Iterable[Graph],
    completion: tuple[Matcher, int] | None = None,
) -> list[Table]:
    """The most natural arrangement of `seats` among those that best meet each constraint in order.

    A constraint is a graph, and is best met by leaving as few seats as possible without an opponent
    from it. `completion` makes `seats` a bracket of a larger set that the matcher must still pair
    in full.
    """
    search = _Search(seats, next_to_pair)
    limits = [_Limit(*completion, 0, covers_whole_field=True)] if completion else []
    tables = search.first(limits)
    assert tables is not None, "the caller has tested that the seats can be paired"
    search.work_left = _MAX_WORK
    for graph in constraints:
        matcher = Matcher(graph)
        missed = _count_unmet(seats, tables, graph)
        target = floor = matcher.left_over(seats) if missed > 1 else missed
        while floor < missed:
            better = search.first([*limits, _Limit(matcher, seats, target)])
            if better is None:
                floor = target + 2
            else:
                tables, missed = better, _count_unmet(seats, better, graph)
            target = floor + (missed - floor) // 4 * 2
        limits.append(_Limit(matcher, seats, missed))
    return tables


def arrange_exactly(
    seats: int, next_to_pair: NextToPair, constraints: Iterable[Graph]
) -> list[Table]:
    """What `arrange` looks for, by weighted matching: slower, but it never gives up."""
    best = BestMatchings(Matching([seats & ~(1 << seat) for seat in range(seats.bit_length())]))
    for graph in constraints:
        best.minimise(EdgeCost(1 << seat, seats & ~graph[seat] ^ 1 << seat) for seat in bits(seats))
    tables = []
    while seats:
        seat, opponents = next_to_pair(seats)
        best.minimise(EdgeCost(1 << seat, 1 << other, rank) for rank, other in enumerate(opponents))
        tables.append((seat, best.partner(seat)))
        seats ^= seated(tables[-1:])
    return tables


def is_provably_best(seats: int, tables: list[Table], constraints: Iterable[Graph]) -> bool:
    """Whether each constraint is met as fully as it could be on its own."""
    return all(
        not (missed := _count_unmet(seats, tables, graph))
        or not Matcher(graph).can_pair(seats, missed - 2)
        for graph in constraints
    )


def _count_unmet(seats: int, tables: Iterable[Table], graph: Graph) -> int:
    return seats.bit_count() - 2 * sum(graph[a] >> b & 1 for a, b in tables)


class _Search:
    def __init__(self, seats: int, next_to_pair: NextToPair) -> None:
        self.work_left = math.inf
        self._seats = seats
        self._next_to_pair = next_to_pair

    def first(self, limits: Sequence[_Limit]) -> list[Table] | None:
        """The most natural arrangement within the limits; None if the bounded search finds none."""
        start = _Step(self._seats, limits)
        path = [(start, self._steps(start))]
        dead_ends = 0
        while path and dead_ends < _MAX_DEAD_ENDS and self.work_left > 0:
            step, next_steps = path[-1]
            if not step.waiting:
                return [step.table for step, _ in path if step.table]
            if following := next(next_steps, None):
                path.append((following, self._steps(following)))
            else:
                path.pop()
                dead_ends += 1
        return None

    def _steps(self, step: _Step) -> Iterator[_Step]:
        seat, opponents = self._next_to_pair(step.waiting)
        possible = others = step.waiting ^ 1 << seat
        for opponent in opponents:
            if not possible:
                break
            if not possible >> opponent & 1:
                continue
            limits = []
            for limit in step.limits:
                if (reduced := limit.after_table(seat, opponent)) is not None:
                    limits.append(reduced)
                    continue
                possible &= self._opponents_left(limit, seat, opponent)
                break
            else:
                yield _Step(others ^ 1 << opponent, limits, (seat, opponent))
        if any(limit.covers_whole_field for limit in step.limits):
            floated = [limit.after_float(seat) for limit in step.limits]
            if None not in floated:
                yield _Step(others, [limit for limit in floated if limit])

    def _opponents_left(self, limit: _Limit, seat: int, refused: int) -> int:
        row = limit.matcher.neighbours[seat]
        if not row >> refused & 1:
            if limit.allowance < 2:
                return row
        elif limit.covers_whole_field:
            self.work_left -= limit.seats.bit_count()
        return limit.opponents(seat)
