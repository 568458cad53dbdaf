"""Cheapest perfect matchings: Edmonds' primal-dual method, on bit sets.

Each step finds a largest matching of the tight edges, with blossoms shrunk, and moves the duals
along its Gallai-Edmonds decomposition. Costs are given for sets of edges, so a step
takes about as many operations as there are vertices, and few distinct costs mean few steps.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pairing.matching.cardinality import UNMATCHED, Matching, bits, lowest

CostsByTarget = list[tuple[int, int]]
"""What it costs to reach each set of vertices, as (cost, set). No cost is negative."""

CostTable = list[tuple[int, CostsByTarget]]
"""The vertices, split into sets whose members all have the same costs."""


@dataclass(frozen=True)
class Optimum:
    """Every cheapest matching: the perfect ones of `tight` with one edge out of each odd set."""

    tight: list[int]
    odd_sets: list[int]
    mate: list[int]  # one of them


def solve(
    neighbours: Sequence[int], vertices: int, cost_table: CostTable, start: Sequence[int] = ()
) -> Optimum:
    """The graph must have a perfect matching. `start` is a cheap matching, which saves work."""
    duals = _Duals(neighbours, vertices, cost_table)
    while True:
        duals.find_tight_edges()
        matching = _match_shrunk(duals.tight, vertices, duals.blossoms, start)
        if matching.perfect:
            break
        start = matching.mate
        duals.move(*matching.decompose())
    mate = _expand(duals.tight, matching, duals.blossoms)
    return Optimum(duals.tight, [blossom.members for blossom in _nested(duals.blossoms)], mate)


@dataclass(slots=True)
class _Blossom:
    members: int
    children: list[_Blossom]
    dual: int = 0

    @property
    def representative(self) -> int:
        """The vertex that stands for the whole blossom when it is shrunk."""
        return lowest(self.members)


class _Duals:
    """A feasible dual solution, doubled so that its values stay integers."""

    def __init__(self, neighbours: Sequence[int], vertices: int, cost_table: CostTable) -> None:
        self.neighbours = neighbours
        self.vertices = vertices
        self.cost_table = cost_table
        self.tight = [0] * len(neighbours)
        self.blossoms: list[_Blossom] = []  # the outermost ones
        self.potential = [0] * len(neighbours)  # a vertex's dual plus those of its blossoms
        self.with_potential = {0: vertices}

    def find_tight_edges(self) -> None:
        tight, neighbours, with_potential = self.tight, self.neighbours, self.with_potential
        # Inside a blossom, slack stays as it was when the blossom formed.
        inside = [
            (vertex, blossom.members, tight[vertex] & blossom.members)
            for blossom in self.blossoms
            for vertex in bits(blossom.members)
        ]
        for sources, by_target in self.cost_table:
            for potential, alike in self._by_potential(sources):
                tight_targets = 0
                for cost, targets in by_target:
                    tight_targets |= targets & with_potential.get(2 * cost - potential, 0)
                for vertex in bits(alike):
                    tight[vertex] = neighbours[vertex] & tight_targets
        for vertex, members, edges in inside:
            tight[vertex] = tight[vertex] & ~members | edges

    def move(self, spare: int, barrier: int, clusters: list[int]) -> None:
        """Raise the spare side and lower the barrier, until an edge or a blossom stops them."""
        for blossom in self.blossoms:
            spare |= blossom.members if blossom.members & spare else 0
            barrier |= blossom.members if blossom.members & barrier else 0
        for cluster in clusters:
            self._form_blossom(cluster)
        shrinking = [blossom.dual for blossom in self.blossoms if blossom.members & barrier]
        step = min([*shrinking, *self._step_limits(spare, self.vertices ^ spare ^ barrier)])
        for blossom in self.blossoms:
            if blossom.members & (spare | barrier):
                blossom.dual += step if blossom.members & spare else -step
        self.blossoms = [b for old in self.blossoms for b in ([old] if old.dual else old.children)]
        self._shift(spare, step)
        self._shift(barrier, -step)

    def _form_blossom(self, cluster: int) -> None:
        formed = _Blossom(cluster, [b for b in self.blossoms if b.members & cluster])
        for child in formed.children:
            formed.members |= child.members
        self.blossoms = [*(b for b in self.blossoms if not b.members & cluster), formed]

    def _step_limits(self, spare: int, unchanged: int) -> Iterator[int]:
        """How far the spare side can rise before each kind of edge becomes tight."""
        leaving = list(self.neighbours)
        for blossom in self.blossoms:
            for vertex in bits(blossom.members & spare):
                leaving[vertex] &= ~blossom.members
        for sources, by_target in self.cost_table:
            for potential, alike in self._by_potential(sources & spare):
                reach = 0
                for vertex in bits(alike):
                    reach |= leaving[vertex]
                reach &= spare | unchanged
                for cost, targets in by_target:
                    if targets & reach:
                        for theirs, ends in self._by_potential(targets & reach):
                            slack = 2 * cost - potential - theirs
                            yield slack // 2 if ends & spare else slack

    def _by_potential(self, vertices: int) -> Iterator[tuple[int, int]]:
        while vertices:
            potential = self.potential[vertices.bit_length() - 1]
            alike = vertices & self.with_potential[potential]
            yield potential, alike
            vertices ^= alike

    def _shift(self, vertices: int, step: int) -> None:
        for potential, alike in list(self._by_potential(vertices)):
            moved = potential + step
            self.with_potential[potential] ^= alike
            self.with_potential[moved] = self.with_potential.get(moved, 0) | alike
            for vertex in bits(alike):
                self.potential[vertex] = moved


def _match_shrunk(
    tight: list[int], vertices: int, blossoms: list[_Blossom], start: Sequence[int] = ()
) -> Matching:
    shrunk = tight[:]
    for blossom in blossoms:
        representative, around = blossom.representative, 0
        for vertex in bits(blossom.members):
            around |= shrunk[vertex]
        vertices &= ~blossom.members
        shrunk[representative] = around & vertices
        for vertex in bits(around & vertices):
            shrunk[vertex] |= 1 << representative
        vertices |= 1 << representative
    return Matching(shrunk, vertices, start)


def _expand(tight: list[int], shrunk: Matching, outermost: list[_Blossom]) -> list[int]:
    """Turn a perfect matching of the shrunk graph into one of the whole graph."""
    if not outermost:
        return shrunk.mate
    mate = [UNMATCHED] * len(tight)
    entries = _choose_edges(tight, shrunk, outermost, mate)
    for blossom in _nested(outermost):
        # One member is already matched outwards; the rest of a blossom can always be matched.
        entry = blossom.members & entries
        rest = blossom.members ^ entry
        for child in blossom.children:
            if child.members & entry:
                rest &= ~child.members
        others = [child for child in blossom.children if child.members & rest]
        entries |= _choose_edges(tight, _match_shrunk(tight, rest, others), others, mate)
    return mate


def _choose_edges(
    tight: list[int], shrunk: Matching, blossoms: list[_Blossom], mate: list[int]
) -> int:
    """Enter a real edge in `mate` for each shrunk pair, and return the ends of those edges."""
    members = {blossom.representative: blossom.members for blossom in blossoms}
    ends = 0
    for first, second in shrunk.pairs():
        if first in members or second in members:
            near, far = members.get(first, 1 << first), members.get(second, 1 << second)
            first = next(vertex for vertex in bits(near) if tight[vertex] & far)
            second = lowest(tight[first] & far)
        mate[first], mate[second] = second, first
        ends |= 1 << first | 1 << second
    return ends


def _nested(outermost: list[_Blossom]) -> list[_Blossom]:
    """All blossoms, each before those inside it."""
    found = outermost[:]
    for blossom in found:
        found += blossom.children
    return found
