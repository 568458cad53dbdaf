from itertools import islice

from pairing.colours import preference
from pairing.errors import NoLegalPairingError
from pairing.fide import pair_dutch, with_baku
from pairing.history import Forbidden
from pairing.pairs import Reason, Why
from pairing.scoring import Colour, Scoring
from tests.pairing.fide.gacrux_oracle import random_positions
from tests.pairing.fide.positions import entered, position


def top_board(history):
    return pair_dutch(history).pairs[0].reasons


def bye(history):
    return pair_dutch(history).byes[0].reasons


def test_round_one():
    halves, by_number = Reason(Why.FIRST_ROUND_HALVES), Reason(Why.COLOUR_BY_NUMBER)
    assert top_board(entered(5)) == (halves, by_number)
    assert top_board(with_baku(entered(8))) == (halves, Reason(Why.ACCELERATED, (1, 3)), by_number)
    assert bye(entered(5)) == (Reason(Why.BYE_LOWEST),)


def test_the_natural_opponent_is_named_with_what_stood_in_the_way():
    apart = entered(4, forbidden=(Forbidden(frozenset({1, 3})),))
    assert Reason(Why.KEPT_APART, (1, 3)) in top_board(apart)
    assert Reason(Why.REMATCH_AVOIDED, (1, 3)) in top_board(position("3w=; 4b=; 1b=; 2w="))
    assert Reason(Why.COLOUR_CLASH_AVOIDED, (1, 3)) in top_board(position("2w=; 1b=; 4w=; 3b="))


def test_the_player_spared_a_second_downfloat_is_named():
    pairing = pair_dutch(position("4w1; 5b1; F; 1b0; 2w0; Z"))
    assert Reason(Why.FLOAT_REPEAT_AVOIDED, (3,)) in pairing.pairs[0].reasons


def test_the_bye_names_those_below_who_could_not_have_it():
    assert bye(position("2w1; 1b0; U")) == (Reason(Why.BYE_LOWEST),)
    assert bye(position("2w=; 1b=; U", scoring=Scoring(bye=0))) == (
        Reason(Why.BYE_LOWEST),
        Reason(Why.BYE_PASSED_OVER, (3,)),
    )
    assert bye(position("2w1; 1b0; Z", forbidden=(Forbidden(frozenset({1, 3})),))) == (
        Reason(Why.BYE_MOVED_UP, (2, 3)),
    )
    assert bye(position("2w=; 1b=; H")) == (Reason(Why.BYE_BY_CRITERIA),)


def holds(history, pair, reason):
    """Check what a reason claims against the history alone."""
    both = [history.by_number[number] for number in (pair.white, pair.black)]
    named = [history.by_number[number] for number in reason.players]
    given = {pair.white: Colour.WHITE, pair.black: Colour.BLACK}

    def virtual(player):
        return sum(player.virtual_points[history.rounds :][:1])

    def score(player):
        return history.score(player) + virtual(player)

    def served(player):
        return preference(player).colour is given[player.number]

    claims = {
        Why.FIRST_ROUND_HALVES: lambda: history.rounds == 0,
        Why.SAME_SCORE: lambda: history.score(both[0]) == history.score(both[1]),
        Why.FLOAT: lambda: set(named) == set(both) and score(named[0]) > score(named[1]),
        Why.ACCELERATED: lambda: set(named) == set(filter(virtual, both)),
        Why.REMATCH_AVOIDED: lambda: any(
            r.played and r.opponent == named[1].number for r in named[0].records
        ),
        Why.KEPT_APART: lambda: any(set(reason.players) <= f.players for f in history.forbidden),
        Why.COLOUR_CLASH_AVOIDED: lambda: len({preference(p).colour for p in named}) == 1,
        Why.COLOUR_DUE: lambda: all(map(served, named)),
        Why.COLOUR_YIELDED: lambda: served(named[0]) and not served(named[1]),
        Why.COLOUR_BY_NUMBER: lambda: not any(r.played for p in both for r in p.records),
        Why.COLOUR_BREACH: lambda: history.rounds + 1 == history.total_rounds,
    }
    return claims[reason.why]() if reason.why in claims else None


def test_what_reasons_claim_is_true_in_random_tournaments():
    checked = set()
    for name, history in islice(random_positions(5000, 6, 30), 500):
        try:
            pairing = pair_dutch(history)
        except NoLegalPairingError:
            continue
        for pair in pairing.pairs:
            verdicts = {reason.why: holds(history, pair, reason) for reason in pair.reasons}
            assert len(verdicts) >= 2, name
            assert False not in verdicts.values(), name
            checked |= {why for why, verdict in verdicts.items() if verdict}
        assert all(taken.reasons for taken in pairing.byes)
    assert len(checked) == 11
