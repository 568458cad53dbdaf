"""A knockout's standings, and the check of rounds that came from outside."""

import pytest

from pairing.knockout import Fault, bracket, find_fault, knockout_standings
from pairing.pairs import Bye, Pair, Pairing
from tests.pairing.knockouts import (
    BOTH_FORFEIT,
    UNDECIDED,
    favourite,
    field,
    next_round,
    played,
    played_out,
    unless,
)


def places(history, *, ended=False, third_place=False):
    drawn = bracket(history, seeded=True, third_place=third_place)
    return [(s.player, s.place) for s in knockout_standings(history, drawn, ended=ended)]


def with_rounds(size, *rounds, result=favourite):
    """Each round lists its pairs, and its byes as bare numbers."""
    history = field(size)
    for ties in rounds:
        pairs = tuple(Pair(*tie) for tie in ties if isinstance(tie, tuple))
        byes = tuple(Bye(tie) for tie in ties if isinstance(tie, int))
        history = played(history, Pairing(pairs, byes), result)
    return history


def test_losers_of_a_round_share_a_place():
    assert places(played_out(6, True)) == [(1, 1), (2, 2), (3, 3), (4, 3), (5, 5), (6, 5)]


def test_a_match_for_third_place_parts_the_losing_semi_finalists():
    history = played_out(4, True, third_place=True)
    assert places(history, third_place=True) == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_finalists_are_sure_of_second_place_and_share_first_if_the_event_ends_early():
    history = played(field(4), next_round(field(4), True))
    assert places(history) == [(1, 2), (2, 2), (3, 3), (4, 3)]
    assert places(history, ended=True) == [(1, 1), (2, 1), (3, 3), (4, 3)]


@pytest.mark.parametrize("seeded", [True, False])
@pytest.mark.parametrize("third_place", [True, False])
@pytest.mark.parametrize("result", [favourite, unless(2, BOTH_FORFEIT)])
def test_a_knockout_that_was_paired_by_the_rules_has_no_fault(seeded, third_place, result):
    for size in range(2, 14):
        history = played_out(size, seeded, third_place, result)
        assert find_fault(history, seeded=seeded, third_place=third_place, check_byes=True) is None


SEMI_FINALS = [(1, 4), (2, 3)]


@pytest.mark.parametrize(
    ("history", "fault"),
    [
        (with_rounds(4, SEMI_FINALS, []), (2, Fault.EMPTY_ROUND)),
        (
            with_rounds(4, SEMI_FINALS, [(1, 2)], result=unless(3, UNDECIDED)),
            (2, Fault.ROUND_BEFORE_UNFINISHED),
        ),
        (with_rounds(4, SEMI_FINALS, [(1, 3)]), (2, Fault.LOSER_PLAYS_ON)),
        (with_rounds(4, SEMI_FINALS, [(1, 3), (2, 4)]), (2, Fault.LOSER_PLAYS_ON)),
        (with_rounds(4, SEMI_FINALS, [(1, 2)], [1]), (3, Fault.ROUND_AFTER_FINAL)),
        (with_rounds(4, [(1, 2), (3, 4)]), (1, Fault.WRONG_MATCHES)),
        (with_rounds(4, SEMI_FINALS, [(1, 2), (3, 4)]), (2, Fault.WRONG_MATCHES)),
    ],
)
def test_each_fault_is_found_with_its_round(history, fault):
    assert find_fault(history, seeded=True) == fault


def test_a_missing_bye_is_a_fault_only_when_byes_are_checked():
    history = with_rounds(3, [(2, 3)])
    assert find_fault(history, seeded=True) is None
    assert find_fault(history, seeded=True, check_byes=True) == (1, Fault.WRONG_MATCHES)
