import pytest

from pairing.colours import (
    Strength,
    allocate,
    clash,
    colours_by_number,
    preference,
    preference_after,
)
from pairing.history import History, Player, Record
from pairing.pairs import Reason, Why
from pairing.scoring import Colour, Outcome

WHITE, BLACK = Colour.WHITE, Colour.BLACK


def after(letters):
    return preference_after(tuple(map(Colour, letters)))


@pytest.mark.parametrize(
    ("played", "colour", "strength"),
    [
        ("", None, Strength.NONE),
        ("w", BLACK, Strength.STRONG),
        ("wb", WHITE, Strength.MILD),
        ("bbww", BLACK, Strength.ABSOLUTE),
        ("bbwb", WHITE, Strength.ABSOLUTE),
        ("wwbwbb", WHITE, Strength.ABSOLUTE),
        ("wwwwbb", BLACK, Strength.ABSOLUTE),
    ],
)
def test_preference(played, colour, strength):
    assert (after(played).colour, after(played).strength) == (colour, strength)


def test_a_forfeit_has_no_colour():
    records = Record(Outcome.WIN, 2, WHITE), Record(Outcome.FORFEIT_WIN, 3, WHITE)
    assert preference(Player(1, records=records)) == after("w")


def test_only_equal_absolute_preferences_clash():
    assert clash(after("ww"), after("bww"))
    assert not clash(after("ww"), after("bb"))
    assert not clash(after("ww"), after("w"))


@pytest.mark.parametrize(
    ("higher", "lower", "white", "reasons"),
    [
        ("w", "b", 2, [(Why.COLOUR_DUE, (1, 2))]),
        ("", "w", 1, [(Why.COLOUR_DUE, (2,))]),
        ("wb", "b", 2, [(Why.COLOUR_YIELDED, (2, 1))]),
        ("wbb", "bb", 2, [(Why.COLOUR_YIELDED, (2, 1)), (Why.COLOUR_BREACH, (1,))]),
        ("bwwb", "wbwb", 2, [(Why.COLOUR_YIELDED, (2, 1))]),
        ("bw", "wbbw", 2, [(Why.COLOUR_YIELDED, (1, 2))]),
        ("", "", 2, [(Why.COLOUR_BY_NUMBER, ())]),
    ],
)
def test_allocation_follows_article_5(higher, lower, white, reasons):
    pair = allocate(1, 2, (after(higher), after(lower)), BLACK)
    assert (pair.white, pair.black) == (white, 3 - white)
    assert pair.reasons == tuple(Reason(*reason) for reason in reasons)


def test_odd_and_even_skip_players_who_were_never_paired():
    outcomes = Outcome.HALF_BYE, Outcome.ALLOCATED_BYE, Outcome.ZERO_BYE, Outcome.ZERO_BYE
    players = tuple(Player(n, records=(Record(o),)) for n, o in enumerate(outcomes, 1))
    history = History(players, 5, absent=frozenset({1, 2}))
    assert colours_by_number(history) == {2: WHITE, 3: BLACK, 4: WHITE}
