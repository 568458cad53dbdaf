from collections import Counter
from itertools import islice

import pytest

from pairing.trf import read_trf, write_trf
from tests.pairing.fide.gacrux_oracle import gacrux_boards
from tests.pairing.team_swiss.brute_force import brute_force
from tests.pairing.team_swiss.events import our_answer, random_positions


@pytest.mark.parametrize(
    ("fewest", "most", "rounds"),
    [(4, 10, 300), pytest.param(9, 14, 2000, marks=[pytest.mark.slow, pytest.mark.exhaustive])],
)
def test_small_fields_pair_as_when_every_set_and_pairing_is_listed(fewest, most, rounds):
    possible = Counter()
    for name, report in islice(random_positions(1000, fewest, most), rounds):
        answer = our_answer(report.entrants)
        assert answer == brute_force(report.entrants), name
        possible[bool(answer)] += 1
    assert possible[True] > possible[False] > 0


@pytest.mark.parametrize(
    ("fewest", "most", "rounds"), [(5, 14, 40), pytest.param(15, 40, 60, marks=pytest.mark.slow)]
)
def test_our_files_pair_as_gacrux_pairs_them(fewest, most, rounds):
    for name, report in islice(random_positions(3000, fewest, most), rounds):
        trf, answer = write_trf(report), our_answer(report.entrants)
        assert answer == gacrux_boards(trf, report.entrants.rounds + 1), name
        assert answer == our_answer(read_trf(trf).entrants), name
