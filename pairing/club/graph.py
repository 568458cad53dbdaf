"""Who may meet whom, as bit sets, and how many of any set of seats must stay unpaired."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

Graph = Sequence[int]
"""For each seat, the bit set of the seats it may meet."""

Table = tuple[int, int]
"""Two seats that meet."""


def lowest(seats: int) -> int:
    return (seats & -seats).bit_length() - 1


def ascending(seats: int) -> Iterator[int]:
    while seats:
        yield lowest(seats)
        seats &= seats - 1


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


def outside(graph: Graph, tables: Iterable[Table]) -> int:
    """How many of the tables the graph does not allow."""
    return sum(not graph[a] >> b & 1 for a, b in tables)


def without(graph: Graph, tables: Iterable[Table]) -> list[int]:
    rest = list(graph)
    for a, b in tables:
        rest[a] &= ~(1 << b)
        rest[b] &= ~(1 << a)
    return rest


class Matcher:
    """Edmonds' matching test for a search that asks about one set of seats after another.

    It repairs its last matching, so a set that differs by one table costs next to nothing.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._mate: dict[int, int] = {}
        self._seats = 0
        self._single = 0

    def fits(self, seats: int, allowance: int = 0) -> bool:
        """Whether `seats` can be paired with at most `allowance` of them left over."""
        self._grow(seats, allowance)
        return self._single.bit_count() <= allowance

    def left_over(self, seats: int) -> tuple[int, int]:
        """The fewest seats that stay unpaired, and the set of all that can be among them."""
        spare = self._grow(seats, 0)
        return self._single.bit_count(), spare

    def _grow(self, seats: int, enough: int) -> int:
        self._move_to(seats)
        spare = 0
        for root in ascending(self._single):
            if self._single.bit_count() <= enough:
                break
            if not self._single >> root & 1:
                continue
            tree = _Tree(self.graph, self._mate, root, seats)
            end = tree.augment(self._single)
            if end is None:
                # No later augmenting path can pass through a tree that found none.
                spare |= tree.outer
                seats = tree.unseen
            else:
                self._single ^= 1 << root | 1 << end
        return spare

    def _move_to(self, seats: int) -> None:
        for gone in ascending(self._seats & ~seats):
            if (partner := self._mate.pop(gone, None)) is not None:
                del self._mate[partner]
                self._single |= 1 << partner
        self._single = (self._single | ~self._seats) & seats
        self._seats = seats


class _Tree:
    """The alternating tree of one unpaired seat, with its blossoms shrunk."""

    def __init__(self, graph: Graph, mate: dict[int, int], root: int, seats: int) -> None:
        self.outer = 1 << root
        self.unseen = seats ^ self.outer
        self._graph = graph
        self._mate = mate
        self._queue = deque([root])
        self._parent: dict[int, int] = {}
        self._shrunk_into: dict[int, int] = {}
        self._members: dict[int, int] = {}

    def augment(self, single: int) -> int | None:
        """Pair the root along a path to another unpaired seat, and return that seat."""
        while self._queue:
            seat = self._queue.popleft()
            reach = self._graph[seat]
            if ends := reach & self.unseen & single:
                return self._flip(seat, ends.bit_length() - 1)
            while new := reach & self.unseen:
                inner = new.bit_length() - 1
                partner = self._mate[inner]
                self._parent[inner] = seat
                if ends := self._graph[partner] & self.unseen & single:
                    return self._flip(partner, ends.bit_length() - 1)
                self.unseen ^= 1 << inner | 1 << partner
                self._make_outer(partner)
            while across := reach & self.outer & ~self._blossom(self._base(seat)):
                self._shrink(seat, lowest(across))
        return None

    def _make_outer(self, seat: int) -> None:
        if not self.outer >> seat & 1:
            self.outer |= 1 << seat
            self._queue.append(seat)

    def _flip(self, seat: int, end: int) -> int:
        loose = end
        while True:
            dropped = self._mate.get(seat)
            self._mate[seat], self._mate[loose] = loose, seat
            if dropped is None:
                return end
            seat, loose = self._parent[dropped], dropped

    def _base(self, seat: int) -> int:
        base = seat
        while base in self._shrunk_into:
            base = self._shrunk_into[base]
        if base != seat:
            self._shrunk_into[seat] = base
        return base

    def _blossom(self, base: int) -> int:
        return self._members.get(base, 1 << base)

    def _bases_to_root(self, seat: int) -> Iterator[int]:
        yield (base := self._base(seat))
        while base in self._mate:
            yield (base := self._base(self._parent[self._mate[base]]))

    def _shrink(self, a: int, b: int) -> None:
        above = set(self._bases_to_root(a))
        stem = next(base for base in self._bases_to_root(b) if base in above)
        swallowed = set()
        for seat, across in ((a, b), (b, a)):
            while self._base(seat) != stem:
                self._parent[seat] = across
                across = self._mate[seat]
                swallowed |= {self._base(seat), self._base(across)}
                self._make_outer(across)
                seat = self._parent[across]
        for base in swallowed - {stem}:
            self._shrunk_into[base] = stem
            self._members[stem] = self._blossom(stem) | self._blossom(base)
