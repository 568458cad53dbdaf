import random
from itertools import combinations

import networkx as nx
import pytest

from pairing.matching import BestMatchings, Charge, Matching, bits, cheapest_perfect_matching


@pytest.mark.parametrize("dearest", [1, 5, 10**30])
def test_cheapest_matching_costs_what_networkx_finds(dearest):
    rng = random.Random(dearest)
    found = set()
    for _ in range(80):
        size, density = 2 * rng.randint(1, 12), rng.choice([0.2, 0.4, 1])
        edges = [edge for edge in combinations(range(size), 2) if rng.random() < density]
        cost = {edge: rng.randint(-dearest, dearest) for edge in edges}
        graph = nx.Graph()
        graph.add_weighted_edges_from((*edge, -cost[edge]) for edge in edges)
        theirs = nx.max_weight_matching(graph, maxcardinality=True)
        mate = cheapest_perfect_matching(size, [(*edge, cost[edge]) for edge in edges])
        assert (mate is not None) == (2 * len(theirs) == size)
        found.add(mate is not None)
        if mate:
            assert [mate[partner] for partner in mate] == list(range(size))
            ours = sum(cost[pair] for pair in enumerate(mate) if pair[0] < pair[1])
            assert ours == sum(cost[min(pair), max(pair)] for pair in theirs)
    assert found == {True, False}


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
    charges = [Charge(some, ~some)]
    if step == "charges":
        charges = [Charge(some, others, rng.randint(0, 3)), Charge(others, others, 2)]
    best.minimise(charges)
    return least(listed, lambda mate: total(mate, charges))


@pytest.mark.parametrize("seed", range(3))
def test_narrowing_agrees_with_a_list_of_every_matching(seed):
    rng = random.Random(seed)
    for _ in range(250):
        size = rng.choice([6, 8, 8, 10])
        neighbours = [0] * size
        for a, b in combinations(range(size), 2):
            if rng.random() < 0.75 or a ^ b == 1:
                neighbours[a] |= 1 << b
                neighbours[b] |= 1 << a
        best = BestMatchings(Matching(neighbours))
        listed = list(perfect_matchings(neighbours, best.vertices))
        while best.vertices:
            listed = narrow_both(rng, best, listed)
            assert {vertex: best.partner(vertex) for vertex in bits(best.vertices)} in listed
