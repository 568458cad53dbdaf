"""Edmonds' maximum matching on bit sets, kept up to date as vertices and edges go."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

UNMATCHED = -1
_FEW_UNMATCHED = 8  # up to here, a search for each is quicker than a pass for all


def lowest(vertices: int) -> int:
    return (vertices & -vertices).bit_length() - 1


def bits(vertices: int) -> Iterator[int]:
    """The members of a set, ascending."""
    while vertices:
        bit = vertices & -vertices
        yield bit.bit_length() - 1
        vertices ^= bit


class Matching:
    """A largest matching among `vertices` (default: all).

    `neighbours[v]` is the set of v's neighbours: symmetric, and without v. It is never changed.
    The search begins from those pairs of `start`, another matching's `mate`, that are still edges.
    """

    __slots__ = ("mate", "neighbours", "unmatched", "vertices")

    def __init__(
        self, neighbours: Sequence[int], vertices: int | None = None, start: Sequence[int] = ()
    ) -> None:
        self.neighbours = neighbours
        self.vertices = (1 << len(neighbours)) - 1 if vertices is None else vertices
        self.mate = [UNMATCHED] * len(neighbours)
        self.unmatched = self.vertices
        for vertex, partner in enumerate(start):
            if partner > vertex and neighbours[vertex] >> partner & 1:
                both = 1 << vertex | 1 << partner
                if self.unmatched & both == both:
                    self.mate[vertex], self.mate[partner] = partner, vertex
                    self.unmatched ^= both
        self._maximise()

    @property
    def perfect(self) -> bool:
        return not self.unmatched

    def pairs(self) -> list[tuple[int, int]]:
        return [(v, self.mate[v]) for v in bits(self.vertices) if self.mate[v] > v]

    def copy(self) -> Matching:
        clone = object.__new__(Matching)
        clone.neighbours, clone.vertices = self.neighbours, self.vertices
        clone.mate, clone.unmatched = self.mate[:], self.unmatched
        return clone

    def remove(self, vertices: int) -> None:
        """Drop these vertices, and match what is left as fully as it can be."""
        self._drop(vertices)
        self._maximise()

    def take(self, first: int, second: int) -> bool:
        """Drop two vertices if that costs just one pair; otherwise change nothing.

        In a perfect matching, this tests whether the rest can still be paired if these two meet. It
        takes one search at most. The caller must check that the two are neighbours.
        """
        mate, both = self.mate, 1 << first | 1 << second
        if mate[first] == second:
            mate[first] = mate[second] = UNMATCHED
            self.vertices ^= both
            return True
        before = self.vertices, self.unmatched
        left = mate[first], mate[second]
        self._drop(both)
        if UNMATCHED in left or self._augment(left[0]) or (before[1] and self._augment(left[1])):
            return True
        self.vertices, self.unmatched = before
        mate[first], mate[second] = left
        mate[left[0]], mate[left[1]] = first, second
        return False

    def take_lowest(self, vertex: int) -> int:
        """Drop `vertex` and the lowest partner it has in any perfect matching; return that one."""
        partner = lowest(self.neighbours[vertex] & self.vertices)
        if not self.take(vertex, partner):
            self._prune_around(vertex)
            partner = lowest(self.neighbours[vertex] & self.vertices)
            self.take(vertex, partner)
        return partner

    def without(self, edges: Iterable[tuple[int, int]]) -> Matching:
        """A largest matching once every edge between each of these two sets is gone."""
        clone = self.copy()
        clone.neighbours = neighbours = list(self.neighbours)
        mate = clone.mate
        for first, second in edges:
            for side, other in {(first, second), (second, first)}:
                kept = ~other
                for vertex in bits(side & self.vertices):
                    neighbours[vertex] &= kept
                    partner = mate[vertex]
                    if partner != UNMATCHED and other >> partner & 1:
                        mate[vertex] = mate[partner] = UNMATCHED
                        clone.unmatched |= 1 << vertex | 1 << partner
        clone._maximise()
        return clone

    def spare(self) -> int:
        """The vertices that some largest matching leaves out."""
        return self.decompose()[0]

    def decompose(self) -> tuple[int, int, list[int]]:
        """Gallai and Edmonds: the spare vertices, their other neighbours, and their clusters.

        A cluster is a connected component of the spare vertices, with three or more members.
        """
        spare, unseen = 0, self.vertices
        clusters: list[int] = []
        for root in bits(self.unmatched):
            if not self.neighbours[root] & unseen:
                spare |= 1 << root
                unseen ^= 1 << root
                continue
            tree = _Tree(self, root, unseen)
            tree.grow()
            spare |= tree.outer
            unseen = tree.unseen
            clusters += tree.blossom.values()
        return spare, self.vertices ^ unseen ^ spare, clusters

    def _prune_around(self, vertex: int) -> None:
        """Delete edges that no perfect matching uses, among them all such edges at `vertex`."""
        rest = self.copy()
        rest._drop(1 << vertex)
        spare, barrier, _ = rest.decompose()
        barrier |= 1 << vertex
        self.neighbours = self.without([(barrier, self.vertices ^ spare)]).neighbours

    def _drop(self, vertices: int) -> None:
        mate = self.mate
        for vertex in bits(vertices & self.vertices):
            partner = mate[vertex]
            if partner != UNMATCHED:
                mate[vertex] = mate[partner] = UNMATCHED
                self.unmatched |= 1 << partner
        self.vertices &= ~vertices
        self.unmatched &= ~vertices

    def _match_greedily(self) -> None:
        mate, neighbours, waiting = self.mate, self.neighbours, self.unmatched
        passed_over = 0
        while waiting:
            vertex = waiting.bit_length() - 1
            waiting ^= 1 << vertex
            partner = (neighbours[vertex] & waiting).bit_length() - 1
            if partner < 0:
                passed_over |= 1 << vertex
            else:
                mate[vertex], mate[partner] = partner, vertex
                waiting ^= 1 << partner
        self.unmatched = passed_over

    def _maximise(self) -> None:
        self._match_greedily()
        while self.unmatched.bit_count() > _FEW_UNMATCHED and self._augment_disjoint_paths():
            pass
        searchable = self.vertices
        while (roots := self.unmatched & searchable).bit_count() > 1:
            root = lowest(roots)
            if not self.neighbours[root] & searchable:
                searchable ^= 1 << root
            elif not (tree := _Tree(self, root, searchable)).grow():
                # No later augmenting path can pass through a tree that found none.
                searchable = tree.unseen

    def _augment_disjoint_paths(self) -> bool:
        """One depth-first pass for all roots (Pothen and Fan). It misses paths through blossoms."""
        mate, neighbours, before = self.mate, self.neighbours, self.unmatched
        unseen = self.vertices ^ before
        for root in bits(before):
            targets = self.unmatched ^ 1 << root
            path = [root] if mate[root] == UNMATCHED else []
            while path:
                around = neighbours[path[-1]]
                if ends := around & targets:
                    end = ends.bit_length() - 1
                    self.unmatched = targets ^ 1 << end
                    for vertex in reversed(path):
                        former = mate[vertex]
                        mate[vertex], mate[end] = end, vertex
                        end = former
                    break
                if reached := around & unseen:
                    inner = reached.bit_length() - 1
                    unseen ^= 1 << inner | 1 << mate[inner]
                    path.append(mate[inner])
                else:
                    path.pop()
        return self.unmatched != before

    def _augment(self, root: int) -> bool:
        partner = (self.neighbours[root] & self.unmatched).bit_length() - 1
        if partner < 0:
            return _Tree(self, root, self.vertices).grow()
        self.mate[root], self.mate[partner] = partner, root
        self.unmatched ^= 1 << root | 1 << partner
        return True


class _Tree:
    """One search for an augmenting path."""

    __slots__ = ("base", "blossom", "matching", "outer", "parent", "queue", "root", "unseen")

    def __init__(self, matching: Matching, root: int, vertices: int) -> None:
        self.matching = matching
        self.root = root
        self.outer = 1 << root
        self.unseen = vertices ^ self.outer
        self.queue = [root]
        self.parent: dict[int, int] = {}
        self.base: dict[int, int] = {}  # union-find links towards the base of a blossom
        self.blossom: dict[int, int] = {}  # by base: its vertices

    def grow(self) -> bool:
        """Augment the matching from the root, if that can be done."""
        neighbours, mate, queue = self.matching.neighbours, self.matching.mate, self.queue
        targets = self.matching.unmatched & self.unseen
        # Most paths need no blossom, so one is shrunk only when the tree cannot grow otherwise.
        grown = closed = 0
        while grown < len(queue):
            vertex = queue[grown]
            grown += 1
            around = neighbours[vertex]
            if around & targets:
                return self._flip(vertex, around & targets)
            while reached := around & self.unseen:
                inner = reached.bit_length() - 1
                beyond = mate[inner]
                self.parent[inner] = vertex
                if neighbours[beyond] & targets:
                    return self._flip(beyond, neighbours[beyond] & targets)
                self.unseen ^= 1 << inner | 1 << beyond
                self.outer |= 1 << beyond
                queue.append(beyond)
            while closed < grown == len(queue):
                if not self._shrink_at(queue[closed]):
                    closed += 1
        return False

    def _shrink_at(self, vertex: int) -> bool:
        own = self.blossom.get(self._base_of(vertex), 0)
        closing = self.matching.neighbours[vertex] & self.outer & ~own
        if closing:
            self._shrink(vertex, closing.bit_length() - 1)
        return bool(closing)

    def _flip(self, vertex: int, ends: int) -> bool:
        mate = self.matching.mate
        end = ends.bit_length() - 1
        self.matching.unmatched ^= 1 << end | 1 << self.root
        while True:
            former = mate[vertex]
            mate[vertex], mate[end] = end, vertex
            if former == UNMATCHED:
                return True
            vertex, end = self.parent[former], former

    def _base_of(self, vertex: int) -> int:
        links, base = self.base, vertex
        while base in links:
            base = links[base]
        while vertex != base:
            links[vertex], vertex = base, links[vertex]
        return base

    def _bases_to_root(self, vertex: int) -> Iterator[int]:
        while (vertex := self._base_of(vertex)) != self.root:
            yield vertex
            vertex = self.parent[self.matching.mate[vertex]]
        yield vertex

    def _shrink(self, first: int, second: int) -> None:
        """Make one blossom of the odd cycle that the edge closes."""
        mate = self.matching.mate
        above_first = set(self._bases_to_root(first))
        base = next(b for b in self._bases_to_root(second) if b in above_first)
        absorbed = set()
        for vertex, across in (first, second), (second, first):
            while (own := self._base_of(vertex)) != base:
                self.parent[vertex] = across
                across = mate[vertex]
                absorbed |= {own, self._base_of(across)}
                if not self.outer >> across & 1:
                    self.outer |= 1 << across
                    self.queue.append(across)
                vertex = self.parent[across]
        members = self.blossom.get(base, 1 << base)
        for part in absorbed:
            members |= self.blossom.pop(part, 1 << part)
            self.base[part] = base
        self.blossom[base] = members
