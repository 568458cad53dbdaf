"""The perfect matchings that are best on a series of criteria, each outranking the next."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pairing.matching.cardinality import Matching, bits
from pairing.matching.weighted import CostsByTarget, CostTable, solve


class EdgeCost(NamedTuple):
    """Every edge with one end in each of two sets costs this much more. The sets may overlap."""

    first: int
    second: int
    cost: int = 1


class BestMatchings:
    """All perfect matchings of a graph, narrowed down one criterion at a time.

    They are never listed. By complementary slackness, those that remain are the perfect matchings
    of a subgraph that have exactly one edge out of each of a few odd sets, the cuts.
    """

    def __init__(self, perfect: Matching) -> None:
        self._matching = perfect
        self._cuts: list[int] = []

    @property
    def vertices(self) -> int:
        return self._matching.vertices

    def copy(self) -> BestMatchings:
        clone = BestMatchings(self._matching.copy())
        clone._cuts = self._cuts[:]
        return clone

    def partner(self, vertex: int) -> int:
        """The partner in one of the best matchings."""
        return self._matching.mate[vertex]

    def matched_into(self, vertices: int, targets: int) -> int:
        """Those of `vertices` whose partner is in `targets`, in one of the best matchings."""
        mate, remaining = self._matching.mate, self.vertices
        vertices, targets = vertices & remaining, targets & remaining
        if targets.bit_count() < vertices.bit_count():
            return vertices & sum(1 << mate[target] for target in bits(targets))
        return sum(1 << vertex for vertex in bits(vertices) if targets >> mate[vertex] & 1)

    def minimise(self, costs: Iterable[EdgeCost]) -> None:
        """Keep only the matchings whose edges cost least in all."""
        remaining = self.vertices
        due = [c for c in costs if c.cost and c.first & remaining and c.second & remaining]
        if due:
            self._narrow(due, self._matching.without((c.first, c.second) for c in due))

    def prefer(self, vertex: int, targets: int) -> None:
        """Keep only the matchings that give `vertex` a partner in `targets`, if there are any."""
        if self._matching.neighbours[vertex] & targets & self.vertices:
            elsewhere = self._matching.neighbours[vertex] & ~targets
            free = self._matching.without([(1 << vertex, elsewhere)])
            if free.perfect:
                self._narrow([EdgeCost(1 << vertex, elsewhere)], free)

    def take_lowest(self, vertex: int) -> int:
        """Fix `vertex` to the lowest partner it can have, and take both out of the graph."""
        trial = self._matching.copy() if self._cuts else self._matching
        partner = trial.take_lowest(vertex)
        if self._respects_cuts(trial):
            self._matching = trial
        else:
            choice = enumerate(bits(self._matching.neighbours[vertex] & self.vertices))
            costs = [EdgeCost(1 << vertex, 1 << other, place) for place, other in choice]
            self._solve(costs, self._matching)
            partner = self.partner(vertex)
            self._matching.take(vertex, partner)
        if self._cuts:
            self._close_cuts_between(vertex, partner)
        return partner

    def _close_cuts_between(self, vertex: int, partner: int) -> None:
        """The pair has used up the one edge that may cross each cut between them."""
        if crossed := [cut for cut in self._cuts if (cut >> vertex ^ cut >> partner) & 1]:
            self._matching = self._matching.without((cut, ~cut) for cut in crossed)
            self._cuts = [cut for cut in self._cuts if cut not in crossed]

    def _narrow(self, costs: list[EdgeCost], free: Matching) -> None:
        """`free` is a largest matching without the costed edges. If it is perfect, it is best."""
        if free.perfect and self._respects_cuts(free):
            self._matching = free
        else:
            self._solve(costs, free)

    def _respects_cuts(self, matching: Matching) -> bool:
        for cut in self._cuts:
            side = min(matching.vertices & cut, matching.vertices & ~cut, key=int.bit_count)
            if sum(not side >> matching.mate[vertex] & 1 for vertex in bits(side)) > 1:
                return False
        return True

    def _solve(self, costs: list[EdgeCost], start: Matching) -> None:
        matching, remaining = self._matching, self.vertices
        # One more edge across a cut must cost more than any matching can save by it.
        prohibitive = sum(edge_cost.cost for edge_cost in costs) * remaining.bit_count() + 1
        costs = costs + [EdgeCost(cut, ~cut, prohibitive) for cut in self._cuts]
        optimum = solve(matching.neighbours, remaining, _cost_table(matching, costs), start.mate)
        matching.neighbours, matching.mate = optimum.tight, optimum.mate
        self._cuts = [cut for cut in optimum.odd_sets if self._can_be_broken(cut)]

    def _can_be_broken(self, cut: int) -> bool:
        """An odd set has one edge out or at least three, which takes three ends on each side."""
        neighbours, outside = self._matching.neighbours, self.vertices & ~cut
        if outside.bit_count() < 3:
            return False
        exits = [edges for vertex in bits(cut) if (edges := neighbours[vertex] & outside)]
        reach = 0
        for edges in exits:
            reach |= edges
        return len(exits) >= 3 and reach.bit_count() >= 3


def _cost_table(matching: Matching, costs: list[EdgeCost]) -> CostTable:
    """It lists only the targets to which a group has an edge."""
    groups = [matching.vertices]
    for side in {side for edge_cost in costs for side in (edge_cost.first, edge_cost.second)}:
        groups = [part for group in groups for part in (group & side, group & ~side) if part]
    table = []
    for group in groups:
        reach = 0
        for vertex in bits(group):
            reach |= matching.neighbours[vertex]
        table.append((group, _costs_by_target(group, reach & matching.vertices, costs)))
    return table


def _costs_by_target(sources: int, vertices: int, costs: list[EdgeCost]) -> CostsByTarget:
    by_target: CostsByTarget = []
    free = vertices
    for first, second, cost in costs:
        targets = (
            (second if sources & first else 0) | (first if sources & second else 0)
        ) & vertices
        if targets & ~free:
            by_target = [
                (total, part)
                for old, ends in by_target
                for total, part in ((old + cost, ends & targets), (old, ends & ~targets))
                if part
            ]
        if targets & free:
            by_target.append((cost, targets & free))
            free &= ~targets
    return [*by_target, (0, free)]
