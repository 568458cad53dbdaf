from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from pairing.knockout import seed_order
from pairing.qualification import (
    Finisher,
    TieAtLineError,
    final_places,
    finishers,
    playoff_seeds,
    qualifiers,
    snake_groups,
)
from pairing.scoring import Scoring
from tests.pairing.crosstables import crosstable


def group(number, *places, per_game=1):
    return [Finisher(number, n, place, Fraction(per_game)) for n, place in enumerate(places, 1)]


def players(table):
    return [finisher.player for finisher in table]


def test_groups_are_dealt_to_and_fro():
    assert snake_groups(range(1, 9), 2) == ((1, 4, 5, 8), (2, 3, 6, 7))
    assert snake_groups("abcdefghij", 3) == (tuple("afg"), tuple("beh"), tuple("cdij"))


@pytest.mark.parametrize("groups", [0, 4])
def test_no_group_may_be_empty(groups):
    with pytest.raises(ValueError, match=f"3 entrants cannot make {groups} groups"):
        snake_groups("abc", groups)


def test_points_per_game_leave_out_rests_and_their_points():
    text = "0 R 2w1 3b=\n0 3w= 1b0 R\n0 2b= R 1w="
    history = crosstable(text, fixed_schedule=True, scoring=Scoring(rest=10))
    assert finishers(history, 2, unranked=frozenset({2})) == (
        Finisher(2, 1, 1, Fraction(3, 4)),
        Finisher(2, 3, 2, Fraction(1, 2)),
    )


def test_a_withdrawn_qualifier_is_replaced_by_the_next():
    assert players(qualifiers(group(1, 1, 2, 3, 4), 2, withdrawn={1})) == [2, 3]


def test_a_small_group_sends_everyone():
    assert players(qualifiers(group(1, 1, 1), 3)) == [1, 2]


def test_ties_on_either_side_of_the_line_need_no_decision():
    assert players(qualifiers(group(1, 1, 1, 3, 3), 2)) == [1, 2]


@pytest.mark.parametrize("order", [(), (4,), (1, 5)])
def test_a_tie_across_the_line_names_the_players(order):
    with pytest.raises(TieAtLineError, match="2, 3, 4") as caught:
        qualifiers(group(7, 1, 2, 2, 2, 5), 3, order=order)
    assert (caught.value.group, caught.value.players, caught.value.places) == (7, (2, 3, 4), 2)


def test_the_organiser_settles_a_tie_but_cannot_lift_a_lower_place():
    assert players(qualifiers(group(1, 1, 2, 2, 2, 5), 3, order=(5, 4, 2))) == [1, 4, 2]


def test_a_withdrawal_can_settle_a_tie():
    assert players(qualifiers(group(1, 1, 2, 2), 2, withdrawn={2})) == [1, 3]


def test_seeds_go_by_place_then_points_per_game():
    seeds = playoff_seeds(group(1, 1, 2) + group(2, 1, 2, per_game=2))
    assert [seed.key for seed in seeds] == [(2, 1), (1, 1), (2, 2), (1, 2)]


def test_runners_up_change_seeds_to_avoid_their_group_winner():
    a1, a2 = Finisher(1, 1, 1, Fraction(1)), Finisher(1, 2, 2, Fraction(1, 2))
    b1, b2 = Finisher(2, 1, 1, Fraction(5, 6)), Finisher(2, 2, 2, Fraction(2, 3))
    assert playoff_seeds([a1, a2, b1, b2]) == (a1, b1, a2, b2)


@pytest.mark.parametrize("seed", range(3))
def test_group_mates_meet_in_round_one_only_when_they_must(seed):
    rng = Random(seed)
    for _ in range(100):
        field = [
            Finisher(number, place, place, Fraction(rng.randint(0, 9)))
            for number in range(rng.randint(1, 5))
            for place in range(1, rng.randint(3, 6))
        ]
        seeds = playoff_seeds(field)
        size = 1 << (len(seeds) - 1).bit_length()
        order = seed_order(size)
        matches = [
            (seeds[a - 1].group, seeds[b - 1].group)
            for a, b in zip(order[::2], order[1::2], strict=True)
            if b <= len(seeds)
        ]
        largest = max(Counter(side for match in matches for side in match).values())
        assert sum(a == b for a, b in matches) == max(0, largest - len(matches))
        earned = sorted(field, key=lambda each: (each.place, -each.points_per_game))
        assert list(seeds[: size // 2]) == earned[: size // 2]
        assert Counter(seeds) == Counter(field)


def test_final_places_put_the_playoff_first_and_merge_the_groups_below():
    everyone = [*group(1, 1, 2, 3, 4), *group(2, 1, 2, 3), Finisher(2, 4, 4, Fraction(2))]
    places = final_places(everyone, {(1, 2): 3, (1, 1): 3, (2, 1): 2, (2, 2): 1})
    assert list(places) == [(2, 2), (2, 1), (1, 1), (1, 2), (1, 3), (2, 3), (2, 4), (1, 4)]
    assert list(places.values()) == [1, 2, 3, 3, 5, 5, 7, 8]
