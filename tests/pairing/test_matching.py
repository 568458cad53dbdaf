import random
from itertools import combinations

import networkx as nx
import pytest

from pairing.matching import Matching, bits


def random_graphs(seed, count, largest):
    rng = random.Random(seed)
    for _ in range(count):
        size = rng.randint(2, largest)
        density = rng.choice([1.5 / size, 3 / size, 0.3, 0.8])
        graph = nx.empty_graph(size)
        graph.add_edges_from(e for e in combinations(range(size), 2) if rng.random() < density)
        yield rng, graph


def neighbours(graph):
    return [sum(1 << other for other in graph[vertex]) for vertex in graph]


def most_pairs(graph, vertices):
    return len(nx.max_weight_matching(nx.Graph(graph.subgraph(bits(vertices)))))


def assert_largest(matching, graph):
    pairs = matching.pairs()
    matched = [vertex for pair in pairs for vertex in pair]
    assert all(graph.has_edge(*pair) for pair in pairs)
    assert sorted([*matched, *bits(matching.unmatched)]) == list(bits(matching.vertices))
    assert len(pairs) == most_pairs(graph, matching.vertices)


@pytest.mark.parametrize("seed", range(3))
def test_matching_is_as_large_as_networkx_finds_also_after_removals(seed):
    for rng, graph in random_graphs(seed, 100, 30):
        matching = Matching(neighbours(graph))
        assert_largest(matching, graph)
        smaller = matching.copy()
        smaller.remove(rng.getrandbits(len(graph)) & rng.getrandbits(len(graph)))
        assert_largest(smaller, graph)
        assert_largest(matching, graph)


def test_a_pair_is_taken_exactly_when_it_costs_one_pair():
    answers = set()
    for rng, graph in random_graphs(4, 120, 14):
        matching = Matching(neighbours(graph))
        for first, second in rng.sample(list(graph.edges), min(6, len(graph.edges))):
            both = 1 << first | 1 << second
            if matching.vertices & both == both:
                fits = most_pairs(graph, matching.vertices ^ both) == len(matching.pairs()) - 1
                assert matching.take(first, second) == fits
                assert_largest(matching, graph)
                answers.add(fits)
    assert answers == {True, False}


def test_spare_vertices_are_those_whose_loss_costs_nothing():
    for _, graph in random_graphs(5, 80, 12):
        matching = Matching(neighbours(graph))
        size = len(matching.pairs())
        spare = [v for v in graph if most_pairs(graph, matching.vertices ^ 1 << v) == size]
        assert list(bits(matching.spare())) == spare
