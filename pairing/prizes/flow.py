"""A minimum cut, by Dinic's algorithm."""

from collections.abc import Hashable
from itertools import pairwise


class Network:
    def __init__(self) -> None:
        self._indexes: dict[Hashable, int] = {}
        self._spare: list[dict[int, int]] = []  # unused capacity, by tail and head

    def add(self, tail: Hashable, head: Hashable, capacity: int) -> None:
        start, end = self._index(tail), self._index(head)
        self._spare[start][end], self._spare[end][start] = capacity, 0

    def sink_side(self, source: Hashable, sink: Hashable) -> set[Hashable]:
        """The smallest set of nodes that a minimum cut leaves with the sink."""
        start, end = self._index(source), self._index(sink)
        while start in (distances := self._distances_to(end)):
            onward = {
                node: [head for head in self._spare[node] if distances.get(head) == distance - 1]
                for node, distance in distances.items()
            }
            while self._augment(start, end, onward):
                pass
        return {node for node, index in self._indexes.items() if index in distances}

    def _index(self, node: Hashable) -> int:
        if node not in self._indexes:
            self._indexes[node] = len(self._spare)
            self._spare.append({})
        return self._indexes[node]

    def _distances_to(self, end: int) -> dict[int, int]:
        distances, queue = {end: 0}, [end]
        for node in queue:
            for tail in self._spare[node]:
                if tail not in distances and self._spare[tail][node]:
                    distances[tail] = distances[node] + 1
                    queue.append(tail)
        return distances

    def _augment(self, start: int, end: int, onward: dict[int, list[int]]) -> bool:
        """Fills one shortest path, and drops from `onward` the edges that lead nowhere."""
        path = [start]
        while path[-1] != end:
            heads = onward[path[-1]]
            if heads and self._spare[path[-1]][heads[-1]]:
                path.append(heads[-1])
            elif heads:
                heads.pop()
            elif len(path) == 1:
                return False
            else:
                path.pop()
                onward[path[-1]].pop()
        edges = list(pairwise(path))
        amount = min(self._spare[tail][head] for tail, head in edges)
        for tail, head in edges:
            self._spare[tail][head] -= amount
            self._spare[head][tail] += amount
        return True
