import random
from collections import Counter
from itertools import combinations

import pytest

from pairing.berger import berger_cycle, berger_schedule
from pairing.errors import TooFewPlayersError
from pairing.round_robin import fits_berger_tables
from pairing.scoring import Outcome
from tests.pairing.knockouts import field, played

# FIDE's tables, one round a line, White first. An odd field uses the next one up.
TABLES = {
    4: """
        1-4 2-3
        4-3 1-2
        2-4 3-1
    """,
    6: """
        1-6 2-5 3-4
        6-4 5-3 1-2
        2-6 3-1 4-5
        6-5 1-4 2-3
        3-6 4-2 5-1
    """,
    8: """
        1-8 2-7 3-6 4-5
        8-5 6-4 7-3 1-2
        2-8 3-1 4-7 5-6
        8-6 7-5 1-4 2-3
        3-8 4-2 5-1 6-7
        8-7 1-6 2-5 3-4
        4-8 5-3 6-2 7-1
    """,
    10: """
        1-10 2-9 3-8 4-7 5-6
        10-6 7-5 8-4 9-3 1-2
        2-10 3-1 4-9 5-8 6-7
        10-7 8-6 9-5 1-4 2-3
        3-10 4-2 5-1 6-9 7-8
        10-8 9-7 1-6 2-5 3-4
        4-10 5-3 6-2 7-1 8-9
        10-9 1-8 2-7 3-6 4-5
        5-10 6-4 7-3 8-2 9-1
    """,
    12: """
        1-12 2-11 3-10 4-9 5-8 6-7
        12-7 8-6 9-5 10-4 11-3 1-2
        2-12 3-1 4-11 5-10 6-9 7-8
        12-8 9-7 10-6 11-5 1-4 2-3
        3-12 4-2 5-1 6-11 7-10 8-9
        12-9 10-8 11-7 1-6 2-5 3-4
        4-12 5-3 6-2 7-1 8-11 9-10
        12-10 11-9 1-8 2-7 3-6 4-5
        5-12 6-4 7-3 8-2 9-1 10-11
        12-11 1-10 2-9 3-8 4-7 5-6
        6-12 7-5 8-4 9-3 10-2 11-1
    """,
    14: """
        1-14 2-13 3-12 4-11 5-10 6-9 7-8
        14-8 9-7 10-6 11-5 12-4 13-3 1-2
        2-14 3-1 4-13 5-12 6-11 7-10 8-9
        14-9 10-8 11-7 12-6 13-5 1-4 2-3
        3-14 4-2 5-1 6-13 7-12 8-11 9-10
        14-10 11-9 12-8 13-7 1-6 2-5 3-4
        4-14 5-3 6-2 7-1 8-13 9-12 10-11
        14-11 12-10 13-9 1-8 2-7 3-6 4-5
        5-14 6-4 7-3 8-2 9-1 10-13 11-12
        14-12 13-11 1-10 2-9 3-8 4-7 5-6
        6-14 7-5 8-4 9-3 10-2 11-1 12-13
        14-13 1-12 2-11 3-10 4-9 5-8 6-7
        7-14 8-6 9-5 10-4 11-3 12-2 13-1
    """,
    16: """
        1-16 2-15 3-14 4-13 5-12 6-11 7-10 8-9
        16-9 10-8 11-7 12-6 13-5 14-4 15-3 1-2
        2-16 3-1 4-15 5-14 6-13 7-12 8-11 9-10
        16-10 11-9 12-8 13-7 14-6 15-5 1-4 2-3
        3-16 4-2 5-1 6-15 7-14 8-13 9-12 10-11
        16-11 12-10 13-9 14-8 15-7 1-6 2-5 3-4
        4-16 5-3 6-2 7-1 8-15 9-14 10-13 11-12
        16-12 13-11 14-10 15-9 1-8 2-7 3-6 4-5
        5-16 6-4 7-3 8-2 9-1 10-15 11-14 12-13
        16-13 14-12 15-11 1-10 2-9 3-8 4-7 5-6
        6-16 7-5 8-4 9-3 10-2 11-1 12-15 13-14
        16-14 15-13 1-12 2-11 3-10 4-9 5-8 6-7
        7-16 8-6 9-5 10-4 11-3 12-2 13-1 14-15
        16-15 1-14 2-13 3-12 4-11 5-10 6-9 7-8
        8-16 9-7 10-6 11-5 12-4 13-3 14-2 15-1
    """,
}
SIZES = range(2, 41)


def games(pairing):
    return [(pair.white, pair.black) for pair in pairing.pairs]


def colours(rounds, player):
    return "".join("wb"[game.index(player)] for r in rounds for game in games(r) if player in game)


def opponents(rounds):
    return [[set(game) for game in games(pairing)] for pairing in rounds]


@pytest.mark.parametrize("players", range(3, 17))
def test_cycle_is_fides_table(players):
    lines = TABLES[players + players % 2].strip().splitlines()
    for pairing, line in zip(berger_cycle(players), lines, strict=True):
        table = [tuple(map(int, game.split("-"))) for game in line.split()]
        if players % 2:
            resting = min(table.pop(0))
            assert [(bye.player, bye.outcome) for bye in pairing.byes] == [(resting, Outcome.REST)]
        assert games(pairing) == table


@pytest.mark.parametrize("players", SIZES)
def test_each_pair_meets_once_a_cycle_with_colours_as_even_as_can_be(players):
    everyone = list(range(1, players + 1))
    for rounds in (berger_cycle(players), berger_cycle(players, colours=random.Random(players))):
        met = sorted(tuple(sorted(game)) for pairing in rounds for game in games(pairing))
        assert met == list(combinations(everyone, 2))
        rests = sorted(bye.player for pairing in rounds for bye in pairing.byes)
        assert rests == (everyone if players % 2 else [])
        for pairing in rounds:
            playing = [number for game in games(pairing) for number in game]
            assert sorted(playing + [bye.player for bye in pairing.byes]) == everyone
        for player in everyone:
            count = Counter(colours(rounds, player))
            assert abs(count["w"] - count["b"]) == 1 - players % 2


@pytest.mark.parametrize("players", SIZES)
def test_nobody_has_a_colour_three_times_running_in_two_cycles(players):
    for cycles in (1, 2):
        rounds = berger_schedule(players, cycles)
        for player in range(1, players + 1):
            assert "www" not in colours(rounds, player)
            assert "bbb" not in colours(rounds, player)


def test_colours_reverse_from_cycle_to_cycle():
    first, second, third = (berger_cycle(7, cycle) for cycle in (1, 2, 3))
    assert [games(r) for r in second] == [[(b, w) for w, b in games(r)] for r in first]
    assert third == first


def test_only_a_cycle_with_another_after_it_swaps_its_last_two_rounds():
    first, second = berger_cycle(6), berger_cycle(6, 2)
    assert berger_schedule(6, 2) == (*first[:3], first[4], first[3], *second)
    assert berger_schedule(6, 2, plain_order=True) == first + second
    assert berger_schedule(6) == first


def test_drawn_colours_change_nothing_but_the_colours_of_the_last_cycle():
    usual = berger_schedule(8, 3)
    drawn = berger_schedule(8, 3, last_colours=random.Random(1))
    assert drawn[:14] == usual[:14]
    assert drawn[14:] != usual[14:]
    assert opponents(drawn) == opponents(usual)
    assert drawn == berger_schedule(8, 3, last_colours=random.Random(1))


def test_either_player_can_draw_white():
    firsts = {games(berger_cycle(2, colours=random.Random(seed))[0])[0] for seed in range(20)}
    assert firsts == {(1, 2), (2, 1)}


def test_too_few_players_or_cycles_are_refused():
    with pytest.raises(TooFewPlayersError):
        berger_schedule(1)
    with pytest.raises(ValueError, match="at least one cycle"):
        berger_schedule(4, 0)
    with pytest.raises(ValueError, match="numbered from 1"):
        berger_cycle(4, 0)


def test_only_rounds_that_the_tables_can_complete_fit_them():
    first, second, _third = berger_schedule(4)
    begun = played(field(4), first)
    assert fits_berger_tables(begun)
    assert fits_berger_tables(played(begun, second))
    assert not fits_berger_tables(played(begun, first))
    assert not fits_berger_tables(field(1))
