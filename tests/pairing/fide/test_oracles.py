from itertools import islice

import pytest

from pairing.fide import search
from tests.pairing.fide.brute_force import brute_force
from tests.pairing.fide.gacrux_oracle import as_trf, gacrux_answer, our_answer, random_positions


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
