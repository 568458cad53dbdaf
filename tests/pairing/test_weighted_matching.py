import random
from itertools import combinations

import networkx as nx
import pytest

from pairing.matching import BestMatchings, EdgeCost, Matching, bits


def random_graph(rng, size, density):
    """It has a perfect matching: each even vertex is joined to the next."""
    edges = [
        (a, b) for a, b in combinations(range(size), 2) if a ^ b == 1 or rng.random() < density
    ]
    neighbours = [0] * size
    for a, b in edges:
        neighbours[a] |= 1 << b
        neighbours[b] |= 1 << a
    return edges, neighbours


@pytest.mark.parametrize("dearest", [1, 5, 10**30])
def test_the_cheapest_matching_costs_what_networkx_finds(dearest):
    rng = random.Random(dearest)
    for _ in range(80):
        size = 2 * rng.randint(1, 12)
        edges, neighbours = random_graph(rng, size, rng.choice([0.1, 0.3, 1]))
        cost = {edge: rng.randint(0, dearest) for edge in edges}
        graph = nx.Graph()
        graph.add_weighted_edges_from((*edge, -cost[edge]) for edge in edges)
        theirs = nx.max_weight_matching(graph, maxcardinality=True)
        best = BestMatchings(Matching(neighbours))
        best.minimise(EdgeCost(1 << a, 1 << b, cost[a, b]) for a, b in edges)
        ours = {frozenset({vertex, best.partner(vertex)}) for vertex in range(size)}
        assert len(ours) == len(theirs)
        assert sum(cost[min(p), max(p)] for p in ours) == sum(cost[min(p), max(p)] for p in theirs)


def perfect_matchings(neighbours, vertices):
    if not vertices:
        yield {}
        return
    first = next(bits(vertices))
    for second in bits(neighbours[first] & vertices):
        for rest in perfect_matchings(neighbours, vertices ^ 1 << first ^ 1 << second):
            yield {first: second, second: first, **rest}


def total(mate, charges):
    return sum(
        cost
        for first, second, cost in charges
        for a, b in mate.items()
        if a < b and (first >> a & second >> b | first >> b & second >> a) & 1
    )


def least(matchings, key):
    keys = list(map(key, matchings))
    smallest = min(keys)
    return [mate for mate, value in zip(matchings, keys, strict=True) if value == smallest]


def narrow_both(rng, best, listed):
    """Apply one random step to `best` and to the plain list of matchings; return the list."""
    vertex = rng.choice(list(bits(best.vertices)))
    some, others = rng.getrandbits(12), rng.getrandbits(12)
    step = rng.choice(["cut", "cut", "charges", "prefer", "take", "take"])
    if step == "take":
        listed = least(listed, lambda mate: mate[vertex])
        assert best.take_lowest(vertex) == listed[0][vertex]
        return [{a: b for a, b in mate.items() if vertex not in (a, b)} for mate in listed]
    if step == "prefer":
        best.prefer(vertex, some)
        return least(listed, lambda mate: not some >> mate[vertex] & 1)
    charges = [EdgeCost(some, ~some)]
    if step == "charges":
        charges = [EdgeCost(some, others, rng.randint(0, 3)), EdgeCost(others, others, 2)]
    best.minimise(charges)
    return least(listed, lambda mate: total(mate, charges))


@pytest.mark.parametrize("seed", range(3))
def test_narrowing_agrees_with_a_list_of_every_matching(seed):
    rng = random.Random(seed)
    for _ in range(250):
        _, neighbours = random_graph(rng, rng.choice([6, 8, 8, 10]), 0.75)
        best = BestMatchings(Matching(neighbours))
        listed = list(perfect_matchings(neighbours, best.vertices))
        while best.vertices:
            listed = narrow_both(rng, best, listed)
            assert {vertex: best.partner(vertex) for vertex in bits(best.vertices)} in listed
