import random

import networkx

from pairing.club.graph import Matcher, bit_set
from pairing.matching import bits


def left_over(graph, seats):
    return len(seats) - 2 * len(networkx.max_weight_matching(graph.subgraph(seats).copy()))


def test_one_matcher_answers_for_one_set_of_seats_after_another():
    lots = random.Random(1)
    for _ in range(60):
        size = lots.randint(2, 18)
        graph = networkx.gnp_random_graph(size, lots.uniform(1, 4) / size, seed=lots)
        matcher = Matcher([bit_set(graph[seat]) for seat in range(size)])
        for _ in range(3):
            seats = {seat for seat in range(size) if lots.random() < 0.9}
            fewest = left_over(graph, seats)
            spare = {seat for seat in seats if left_over(graph, seats - {seat}) < fewest}
            assert matcher.can_pair(bit_set(seats), fewest)
            assert not matcher.can_pair(bit_set(seats), fewest - 1)
            assert matcher.left_over(bit_set(seats)) == fewest
            assert set(bits(matcher.spare())) == spare
