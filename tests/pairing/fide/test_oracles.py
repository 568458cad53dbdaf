from itertools import islice
from random import Random

import pytest

from pairing.fide import search
from tests.pairing.fide.brute_force import brute_force
from tests.pairing.fide.gacrux_oracle import as_trf, gacrux_answer, our_answer, random_positions
from tests.pairing.fide.schools import with_one_school

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [1000, 2000])
def test_small_fields_pair_as_when_every_candidate_is_listed(seed):
    unpairable = set()
    for name, history in islice(random_positions(seed, 5, 9), 250):
        answer = our_answer(history)
        assert answer == brute_force(history), name
        unpairable.add(not answer)
    assert unpairable == {True, False}


@pytest.mark.parametrize(("fewest", "most", "rounds"), [(6, 20, 150), (30, 60, 30)])
def test_random_tournaments_pair_as_gacrux_pairs_them(fewest, most, rounds):
    for name, history in islice(random_positions(3000, fewest, most), rounds):
        assert our_answer(history) == gacrux_answer(as_trf(history), history.rounds + 1), name


def test_the_small_graphs_give_the_answer_of_the_whole_field(monkeypatch):
    histories = dict(islice(random_positions(4000, 12, 120), 150))
    answers = {name: our_answer(history) for name, history in histories.items()}
    for shortcut in "_pair_alone", "_pair_with_next_scoregroup":
        monkeypatch.setattr(search._Search, shortcut, lambda *_: None)
        assert {name: our_answer(history) for name, history in histories.items()} == answers


def test_with_one_large_school_the_small_graphs_give_the_answer_of_the_whole_field(monkeypatch):
    histories = [
        history
        for seed, share in enumerate([0.5, 0.5, 0.45, 0.4] * 4)
        for history in with_one_school(20 + 3 * seed, 6, share, Random(seed))
    ]
    set_aside, leave_out = [], search._Search._without_certain_floaters

    def counting(*arguments):
        bracket, floating = leave_out(*arguments)
        set_aside.append(floating)
        return bracket, floating

    monkeypatch.setattr(search._Search, "_without_certain_floaters", counting)
    answers = list(map(our_answer, histories))
    assert sum(map(bool, set_aside)) > 50
    for shortcut in "_pair_alone", "_pair_with_next_scoregroup":
        monkeypatch.setattr(search._Search, shortcut, lambda *_: None)
    assert list(map(our_answer, histories)) == answers


def test_with_one_large_school_rounds_pair_as_gacrux_pairs_them():
    for seed in range(4):
        for history in with_one_school(24 + seed, 5, 0.45, Random(seed)):
            assert our_answer(history) == gacrux_answer(as_trf(history), history.rounds + 1)
