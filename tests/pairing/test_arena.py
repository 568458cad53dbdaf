"""The arena's pairing, against a search of every way to pair those who wait."""

import random
from collections import Counter
from itertools import combinations

import pytest

from pairing.arena import _cost, _waiter, pair_arena
from pairing.history import Player, Record
from pairing.scoring import Colour, Outcome, Scoring

SCORING = Scoring()


def player(number, *games):
    """Each game is the opponent, the colour and the result, such as "7w1"."""
    records = (Record(Outcome(g[-1]), int(g[:-2]), Colour(g[-2])) for g in games)
    return Player(number, records=tuple(records))


def paired(*waiting):
    return [(pair.white, pair.black) for pair in pair_arena(waiting, SCORING).pairs]


def test_two_who_have_just_played_wait_for_others():
    just = player(1, "2w1"), player(2, "1b0")
    assert paired(*just) == []
    assert paired(*just, player(3, "4b1"), player(4, "3w0")) == [(3, 1), (2, 4)]


def test_the_longest_wait_outweighs_the_nearest_score():
    assert paired(player(5), player(1, "2w1", "4b1"), player(3, "4w1", "2b1")) == [(1, 5)]


def test_a_new_opponent_is_preferred_up_to_two_wins_away():
    def field(wins):
        strong = [f"{20 + n}{'wb'[n % 2]}1" for n in range(wins)]
        top = player(1, "2w0", *strong), player(2, "1b0", *strong)
        bottom = player(3, "4w0", "9b0"), player(4, "3b0", "9w0")
        return [set(pair) for pair in paired(*top, *bottom)]

    assert {1, 2} not in field(2)
    assert {1, 2} in field(3)


def every_pairing(players):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        if first.last != other.number and other.last != first.number:
            for pairs in every_pairing([each for each in rest if each is not other]):
                yield [(first, other), *pairs]


def best(waiting):
    """The most pairs, for the earliest in the queue, at the least cost."""
    queue = [_waiter(each, SCORING) for each in waiting]
    for size in range(len(queue) // 2 * 2, -1, -2):
        for chosen in combinations(queue, size):
            if costs := [sum(_cost(*pair, SCORING) for pair in p) for p in every_pairing(chosen)]:
                return {each.number for each in chosen}, min(costs)
    raise AssertionError("pairing nobody is always possible")


def evening(size, games, lots):
    """Yields each queue and its pairs. Games end in any order, and some people take a break."""
    records, queue, playing = dict.fromkeys(range(1, size + 1), ()), list(range(1, size + 1)), []
    while games > 0:
        waiting = [Player(n, records=records[n]) for n in queue if lots.random() < 0.9]
        pairs = paired(*waiting)
        yield waiting, pairs
        queue = [n for n in queue if not any(n in pair for pair in pairs)]
        playing += pairs
        lots.shuffle(playing)
        for _ in range(min(lots.choice([1, 1, 2, 3]), len(playing))):
            (white, black), result = playing.pop(), lots.choice(["10", "01", "==", "10", "01"])
            records[white] += (Record(Outcome(result[0]), black, Colour.WHITE),)
            records[black] += (Record(Outcome(result[1]), white, Colour.BLACK),)
            queue += [white, black]
            games -= 1


@pytest.mark.parametrize("size", [3, 4, 5, 8, 9])
def test_it_finds_what_a_full_search_finds(size):
    for waiting, pairs in evening(size, 150, random.Random(size)):
        by_number = {each.number: _waiter(each, SCORING) for each in waiting}
        cost = sum(_cost(by_number[a], by_number[b], SCORING) for a, b in pairs)
        assert ({n for pair in pairs for n in pair}, cost) == best(waiting)


def test_a_long_evening_keeps_colours_even_and_repeats_nobody():
    last, balance = {}, Counter()
    for _waiting, pairs in evening(60, 1000, random.Random(1)):
        for white, black in pairs:
            assert last.get(white) != black and last.get(black) != white
            last |= {white: black, black: white}
            balance.update({white: 1, black: -1})
    assert max(map(abs, balance.values())) <= 3


def test_a_large_hall_is_paired_whole_with_neighbours_together():
    pairs = paired(*map(player, range(1, 302)))
    assert [sorted(pair) for pair in pairs] == [[n, n + 1] for n in range(1, 300, 2)]
    assert [white % 2 for white, _black in pairs[:4]] == [1, 0, 1, 0]
