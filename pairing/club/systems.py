"""How the two club systems differ: the order in which a player's opponents are tried."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from pairing.club.field import Field
from pairing.club.graph import Graph, Matcher, Table, bit_set, descending, intersection, seated
from pairing.club.search import arrange, arrange_exactly, is_provably_best
from pairing.colours import Preference, Strength, preference
from pairing.matching import bits, lowest
from pairing.places import standings
from pairing.scoring import Colour

_MAX_EXACT_FIELD = 64


class System(ABC):
    """A club system applied to one field, whose seats are ordered by score, then seed."""

    def __init__(self, field: Field) -> None:
        self.field = field

    @abstractmethod
    def opponents(self, seat: int, waiting: int) -> Iterator[int]:
        """The opponents of the highest seat among the others waiting, the most natural first."""

    def natural(self, constraints: Sequence[Graph]) -> list[Table]:
        """The round, with as few tables as possible breaking each constraint in turn."""
        seats = self.field.everyone
        tables = arrange(seats, self.next_to_pair, constraints)
        if self.field.size > _MAX_EXACT_FIELD or is_provably_best(seats, tables, constraints):
            return tables
        return arrange_exactly(seats, self.next_to_pair, constraints)

    def next_to_pair(self, waiting: int) -> tuple[int, Iterable[int]]:
        bye = self.field.bye
        if bye is not None and waiting >> bye:
            return bye, self.bye_order
        seat = lowest(waiting)
        return seat, self.opponents(seat, waiting ^ 1 << seat)

    @cached_property
    def lowest_placed_first(self) -> list[int]:
        """The seats from the foot of the standings up, the last seed first in a shared place."""
        place = {row.player: row.place for row in standings(self.field.history)}
        numbers = sorted(self.field.seat_of, key=lambda n: (place[n], n), reverse=True)
        return [self.field.seat_of[number] for number in numbers]

    @cached_property
    def bye_order(self) -> list[int]:
        return sorted(self.lowest_placed_first, key=self.field.byes_had.__getitem__)

    @cached_property
    def preferences(self) -> list[Preference]:
        return [preference(player) for player in self.field.players]

    @cached_property
    def no_colour_clash(self) -> Graph:
        """Every table but those of two players who must both have the same colour."""
        needs = [p.colour if p.strength is Strength.ABSOLUTE else None for p in self.preferences]
        needing = {c: bit_set(n for n, need in enumerate(needs) if need is c) for c in Colour}
        return self.field.avoiding(needing[need] if need else 0 for need in needs)


class Monrad(System):
    def opponents(self, seat: int, waiting: int) -> Iterator[int]:
        for group in self.field.score_groups.values():
            new = self.field.no_forfeit_repeat[seat]
            yield from bits(waiting & group & new)
            yield from bits(waiting & group & ~new)


class Dutch(System):
    def opponents(self, seat: int, waiting: int) -> Iterator[int]:
        group = waiting & self.field.score_groups[self.field.scores[seat]]
        bottom_half = _without_first(group, (group.bit_count() - 1) // 2)
        yield from bits(bottom_half)
        yield from descending(group ^ bottom_half)
        yield from bits(waiting ^ group)

    def natural(self, constraints: Sequence[Graph]) -> list[Table]:
        """Choose the bye and who plays the games that break a constraint; pair by score groups."""
        tables = super().natural(constraints)
        parts: dict[tuple[int, ...], list[Table]] = {}
        for a, b in self.field.games(tables):
            kept = tuple(
                index for index, constraint in enumerate(constraints) if constraint[a] >> b & 1
            )
            parts.setdefault(kept, []).append((a, b))
        tables = [table for table in tables if self.field.bye in table]
        for kept, games in parts.items():
            graph = self.field.avoiding([0] * len(self.field.players))
            for index in kept:
                graph = intersection(graph, constraints[index])
            tables += self._by_score_groups(seated(games), graph)
        return tables

    def _by_score_groups(self, unpaired: int, graph: Graph) -> list[Table]:
        tables: list[Table] = []
        floaters = 0
        for group in self.field.score_groups.values():
            if not (residents := group & unpaired):
                continue
            graph = Matcher(graph).without_impossible_tables(unpaired)
            bracket = floaters | residents
            constraints = self._bracket_constraints(graph, floaters, residents)
            found = arrange(bracket, self.next_to_pair, constraints, (Matcher(graph), unpaired))
            tables += found
            unpaired ^= seated(found)
            floaters = bracket & unpaired
        return tables

    def _bracket_constraints(self, graph: Graph, floaters: int, residents: int) -> Iterator[Graph]:
        """In order: few floaters, no second float, no colour clash, no repeat of a forfeit."""
        yield graph
        if floaters:
            yield [
                row & (residents if floaters >> seat & 1 else floaters)
                for seat, row in enumerate(graph)
            ]
        yield intersection(graph, self.no_colour_clash)
        yield intersection(graph, self.field.no_forfeit_repeat)


def _without_first(seats: int, count: int) -> int:
    def among_first(width: int) -> int:
        return (seats & (1 << width) - 1).bit_count()

    width = bisect_right(range(seats.bit_length() + 1), count, key=among_first) - 1
    return seats >> width << width if seats else 0
