import pytest

from pairing.by_hand import boards_for_new_pairs, bye_as_given, pair_as_given, pair_with_due_colours
from pairing.history import Forbidden, History, Player, Record
from pairing.pairs import Reason, Why
from pairing.scoring import Colour, Outcome


def position(first, second, **options):
    """Two players with these colours behind them, each against somebody else."""
    records = [[Record(Outcome.DRAW, 9, Colour(c)) for c in colours] for colours in (first, second)]
    return History(
        tuple(Player(n, records=tuple(r)) for n, r in enumerate(records, 1)), 9, **options
    )


@pytest.mark.parametrize(
    ("white", "black", "breaching"),
    [
        ("wb", "bw", []),
        ("ww", "bb", [1, 2]),
        ("wwbw", "bwbw", [1]),  # three ahead, though not three running
        ("bbbb", "wwww", []),  # still out of balance, but less so
    ],
)
def test_a_colour_breach_names_whom_it_hits(white, black, breaching):
    reasons = pair_as_given(position(white, black), 1, 2).reasons
    assert reasons == tuple(Reason(Why.COLOUR_BREACH, (number,)) for number in breaching)


@pytest.mark.parametrize(("outcome", "met"), [(Outcome.WIN, True), (Outcome.FORFEIT_WIN, False)])
def test_only_a_game_that_was_played_makes_a_rematch(outcome, met):
    players = Player(1, records=(Record(outcome, 2),)), Player(2, records=(Record(outcome, 1),))
    assert (Reason(Why.REMATCH) in pair_as_given(History(players, 3), 1, 2).reasons) is met


@pytest.mark.parametrize(("last_round", "broken"), [(1, False), (2, True)])
def test_keeping_apart_counts_only_in_its_rounds(last_round, broken):
    history = position("b", "w", forbidden=(Forbidden(frozenset({1, 2}), 1, last_round),))
    assert bool(pair_as_given(history, 1, 2).reasons) is broken


def test_each_gets_the_colour_due_and_a_breach_is_given_once():
    assert pair_with_due_colours(position("w", "b"), 1, 2).white == 2
    pair = pair_with_due_colours(position("ww", "ww"), 2, 1)
    assert pair.reasons == (Reason(Why.COLOUR_YIELDED, (1, 2)), Reason(Why.COLOUR_BREACH, (2,)))


def test_someone_who_was_absent_still_gets_a_colour():
    assert pair_with_due_colours(position("", "", absent=frozenset({1, 2})), 2, 1).white == 1


@pytest.mark.parametrize(
    ("outcome", "club", "fide"),
    [
        (Outcome.ALLOCATED_BYE, True, True),
        (Outcome.FORFEIT_WIN, False, True),
        (Outcome.HALF_BYE, False, False),
    ],
)
def test_what_makes_a_bye_a_second_one(outcome, club, fide):
    history = History((Player(1, records=(Record(outcome),)),), 3)
    second = [bool(bye_as_given(history, 1, fide_rules=rules).reasons) for rules in (False, True)]
    assert second == [club, fide]


def test_new_pairs_take_fixed_boards_then_freed_ones_then_the_lowest_free():
    assert boards_for_new_pairs([[], [3], [], [2]], taken={2, 4}, freed=[3, 5], first=1) == [
        5,
        3,
        1,
        6,
    ]
