from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pairing.errors import ResultsMissingError, TooFewPlayersError
from pairing.knockout import bracket, pair_bracket, pair_random_knockout, seed_order
from pairing.planning import plan_knockout
from pairing.scoring import Colour, Outcome
from tests.pairing.knockouts import (
    BLACK_WINS,
    BOTH_FORFEIT,
    UNDECIDED,
    WHITE_WINS,
    field,
    next_round,
    played,
    played_out,
    unless,
)

either_kind = pytest.mark.parametrize("seeded", [True, False])


def matches(pairing):
    return [{pair.white, pair.black} for pair in pairing.pairs]


def byes(pairing):
    return [bye.player for bye in pairing.byes]


def kinds(size, seeded):
    return [each.kind.value for each in bracket(field(size), seeded=seeded).rounds]


def test_seeds_stand_in_the_standard_order():
    assert seed_order(8) == (1, 8, 4, 5, 2, 7, 3, 6)
    assert seed_order(16) == (1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11)
    with pytest.raises(ValueError, match="power of two"):
        seed_order(6)


def test_seven_players_have_one_bye_and_three_rounds():
    pairing = pair_bracket(field(7))
    assert [(pair.white, pair.black) for pair in pairing.pairs] == [(4, 5), (7, 2), (3, 6)]
    assert byes(pairing) == [1]
    assert kinds(7, seeded=True) == ["quarter-finals", "semi-finals", "final"]


def test_nine_players_start_with_a_play_in():
    assert matches(pair_bracket(field(9))) == [{8, 9}]
    assert kinds(9, seeded=True) == ["play-in", "quarter-finals", "semi-finals", "final"]
    assert kinds(11, seeded=True)[0] == "round-of"
    assert kinds(9, seeded=False) == ["numbered", "quarter-finals", "semi-finals", "final"]


def test_gaps_in_the_pairing_numbers_change_nothing():
    history = field(5)
    history = replace(history, players=history.players[:1] + history.players[2:])
    assert matches(pair_bracket(history)) == [{1, 5}, {3, 4}]


def test_the_top_two_seeds_meet_only_in_the_final():
    for size in range(2, 66):
        top = played_out(size, seeded=True).players[0]
        assert [record.opponent for record in top.records].index(2) == len(top.records) - 1


@either_kind
@pytest.mark.parametrize("third_place", [True, False])
def test_a_knockout_takes_what_was_planned(seeded, third_place):
    for size in range(2, 41):
        history = played_out(size, seeded, third_place)
        count = Counter(r.outcome for player in history.players for r in player.records)
        plan = plan_knockout(size, seeded, 1, third_place)
        assert (history.rounds, count[Outcome.WIN]) == (plan.rounds, plan.games)
        assert count[Outcome.ALLOCATED_BYE] == plan.byes


def test_those_who_go_out_together_share_a_place():
    picture = bracket(played_out(9, seeded=True), seeded=True)
    assert list(picture.places.values()) == [1, 2, 3, 3, 5, 5, 5, 5, 9]
    assert picture.still_in == {1}


def test_those_still_in_have_the_place_they_are_sure_of():
    history = played(field(8), pair_bracket(field(8)), unless(4, UNDECIDED))
    assert list(bracket(history, seeded=True).places.values()) == [3, 3, 3, 5, 5, 5, 5, 5]
    picture = bracket(history, seeded=True, third_place=True)
    assert list(picture.places.values()) == [4, 4, 4, 5, 5, 5, 5, 5]
    assert picture.still_in == {1, 2, 3, 4, 5}
    assert [tie.players for tie in picture.rounds[1].ties] == [(1, None), (2, 3)]


@either_kind
def test_the_third_place_match_is_listed_after_the_final(seeded):
    history = played(field(4), pair_bracket(field(4)))
    pairing = next_round(history, seeded, third_place=True)
    assert matches(pairing) == [{1, 2}, {3, 4}]
    waiting = bracket(
        played(history, pairing, unless(3, UNDECIDED)), seeded=seeded, third_place=True
    )
    assert (waiting.still_in, waiting.decided) == ({1}, False)
    done = bracket(played(history, pairing), seeded=seeded, third_place=True)
    assert (done.places, done.decided) == ({1: 1, 2: 2, 3: 3, 4: 4}, True)


@either_kind
def test_one_losing_semi_finalist_is_third_without_a_match(seeded):
    picture = bracket(played_out(3, seeded, third_place=True), seeded=seeded, third_place=True)
    assert len(picture.rounds[-1].ties) == 1
    assert sorted(picture.places.values()) == [1, 2, 3]


def test_a_double_forfeit_gives_the_next_opponent_a_bye():
    history = played(field(8), pair_bracket(field(8)), unless(4, BOTH_FORFEIT))
    pairing = pair_bracket(history, third_place=True)
    assert (matches(pairing), byes(pairing)) == ([{2, 3}], [1])
    assert matches(pair_bracket(played(history, pairing), third_place=True)) == [{1, 2}]


@either_kind
def test_a_forfeited_final_has_no_winner(seeded):
    picture = bracket(played_out(2, seeded, result=lambda _: BOTH_FORFEIT), seeded=seeded)
    assert (picture.still_in, picture.places) == (set(), {1: 2, 2: 2})


@either_kind
@pytest.mark.parametrize("outcomes", [UNDECIDED, (Outcome.DRAW, Outcome.DRAW)])
def test_an_open_or_level_match_holds_up_the_next_round(seeded, outcomes):
    history = played(field(4), next_round(field(4), seeded), unless(1, outcomes))
    with pytest.raises(ResultsMissingError) as refusal:
        next_round(history, seeded)
    assert refusal.value.round_number == 1


@either_kind
def test_nothing_is_paired_without_two_players_still_in(seeded):
    for history in (field(0), field(1), played_out(6, seeded)):
        with pytest.raises(TooFewPlayersError):
            next_round(history, seeded)


def test_a_leaver_keeps_a_place_in_a_bracket_but_is_left_out_of_a_draw():
    history = replace(field(4), absent=frozenset({2}))
    assert {2, 3} in matches(pair_bracket(history))
    pairing = pair_random_knockout(history, Random(1))
    assert set(byes(pairing)).union(*matches(pairing)) == {1, 3, 4}
    back_too_late = played(field(4), pairing)
    assert 2 not in bracket(back_too_late, seeded=False).still_in


def test_a_finalist_who_leaves_a_draw_is_second_and_third_place_is_still_played():
    history = replace(played(field(4), pair_bracket(field(4))), absent=frozenset({1}))
    assert bracket(history, seeded=False).places == {1: 2, 2: 1, 3: 3, 4: 3}
    pairing = pair_random_knockout(history, Random(1), third_place=True)
    assert (matches(pairing), byes(pairing)) == ([{3, 4}], [2])


def test_the_winner_of_a_draw_may_go_home():
    history = replace(played_out(5, seeded=False), absent=frozenset({1}))
    assert bracket(history, seeded=False).places[1] == 1


def test_a_random_draw_is_repeatable_and_can_bring_any_pair_either_way_round():
    draws = [pair_random_knockout(field(5), Random(seed)) for seed in range(200)]
    assert draws[7] == pair_random_knockout(field(5), Random(7))
    assert len({(pair.white, pair.black) for draw in draws for pair in draw.pairs}) == 20


def test_white_goes_to_whoever_has_had_it_less():
    history = played(field(4), pair_bracket(field(4)))
    assert history.by_number[2].records[0].colour is Colour.BLACK
    assert pair_bracket(history).pairs[0].white == 2


@either_kind
def test_any_run_of_results_and_leavers_ends_with_everyone_placed(seeded):
    results = [WHITE_WINS, BLACK_WINS] * 3 + [BOTH_FORFEIT]
    for seed in range(400):
        rng = Random(seed)
        history, third_place = field(rng.randint(2, 24)), rng.random() < 0.5
        while not (picture := bracket(history, seeded=seeded, third_place=third_place)).decided:
            pairing = next_round(history, seeded, third_place, rng)
            seated = [*byes(pairing), *(player for match in matches(pairing) for player in match)]
            assert len(seated) == len(set(seated))
            assert picture.still_in <= set(seated)
            assert len(set(seated) - picture.still_in) in ((0, 2) if third_place else (0,))
            if pairing.byes and not seeded:
                had = Counter(
                    p.number
                    for p in history.players
                    for record in p.records
                    if record.outcome is Outcome.ALLOCATED_BYE
                )
                assert [had[p] for p in byes(pairing)] == [min(had[p] for p in picture.still_in)]
            history = played(history, pairing, lambda _, rng=rng: rng.choice(results))
            leavers = {number for number in history.by_number if rng.random() < 0.05}
            history = replace(history, absent=history.absent | leavers)
        assert picture.places.keys() == history.by_number.keys()
        assert {p for p, place in picture.places.items() if place == 1} == picture.still_in
        assert len(picture.still_in) <= 1
