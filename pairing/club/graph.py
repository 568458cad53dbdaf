"""Who may meet whom, as bit sets, and how many of any set of seats must stay unpaired."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pairing.matching import Matching, bits

Graph = Sequence[int]
"""For each seat, the bit set of the seats it may meet."""

Table = tuple[int, int]
"""Two seats that meet."""


def descending(seats: int) -> Iterator[int]:
    while seats:
        seat = seats.bit_length() - 1
        yield seat
        seats ^= 1 << seat


def bit_set(seats: Iterable[int]) -> int:
    found = 0
    for seat in seats:
        found |= 1 << seat
    return found


def seated(tables: Iterable[Table]) -> int:
    return bit_set(seat for table in tables for seat in table)


def intersection(graph: Graph, other: Graph) -> Graph:
    return [a & b for a, b in zip(graph, other, strict=True)]


def count_disallowed(graph: Graph, tables: Iterable[Table]) -> int:
    """How many of the tables the graph does not allow."""
    return sum(not graph[a] >> b & 1 for a, b in tables)


def without(graph: Graph, tables: Iterable[Table]) -> list[int]:
    rest = list(graph)
    for a, b in tables:
        rest[a] &= ~(1 << b)
        rest[b] &= ~(1 << a)
    return rest


class Matcher(Matching):
    """Tests whether one set of seats after another can be paired.

    It updates its last matching, so a set that differs by one table is cheap to test.
    """

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph, vertices=0)

    def can_pair(self, seats: int, allowance: int = 0) -> bool:
        """Whether `seats` can be paired with at most `allowance` of them left over."""
        unmatched_before = self.unmatched
        self._move_to(seats)
        for seat in bits(self.unmatched & ~unmatched_before):
            if self.unmatched.bit_count() <= allowance:
                return True
            if self.unmatched >> seat & 1 and not self._augment(seat):
                break
        return self.unmatched.bit_count() <= allowance or self.left_over(seats) <= allowance

    def left_over(self, seats: int) -> int:
        """The fewest of `seats` that must stay unpaired. `spare` then gives the candidates."""
        self._move_to(seats)
        self._maximise()
        return self.unmatched.bit_count()

    def without_impossible_tables(self, seats: int) -> Graph:
        """The graph without tables that one test shows to be in no full pairing of `seats`.

        For example, if half the field is one club that is kept apart, every other player must meet
        one of its members.
        """
        graph = self.neighbours
        most_options = max(bits(seats), key=lambda seat: (graph[seat] & seats).bit_count())
        self.left_over(seats ^ 1 << most_options)
        spare = self.spare()
        needed = bit_set(seat for seat in bits(seats & ~spare) if graph[seat] & spare)
        return [
            row if spare >> seat & 1 else row & (spare if needed >> seat & 1 else ~needed)
            for seat, row in enumerate(graph)
        ]

    def _move_to(self, seats: int) -> None:
        self._drop(self.vertices & ~seats)
        self.unmatched |= seats & ~self.vertices
        self.vertices = seats
