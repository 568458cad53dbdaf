"""Two games against each opponent: pairing, tie-breaks, and the rounds of a rating report."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.club import pair_club_dutch, pair_monrad
from pairing.double_round import (
    game_by_game,
    is_double_round,
    judge_double_round,
    pair_double_round,
)
from pairing.history import Forbidden, History, Player, Record
from pairing.matches import MatchGame
from pairing.pairs import Bye, Pair, Pairing, Why
from pairing.places import standings
from pairing.scoring import Colour, Outcome


def field(size, rounds=5, **rules):
    players = tuple(Player(n, rating=2100 - 100 * n) for n in range(1, size + 1))
    return History(players, rounds, legs=2, **rules)


def with_round(history, pairing, results):
    """Each result is the two games as the first-named player scored them, such as "1="."""
    mirror = str.maketrans("10+-", "01-+")
    records = {bye.player: history.unpaired(bye.outcome) for bye in pairing.byes}
    for pair, result in zip(pairing.pairs, results, strict=True):
        ours, theirs = (tuple(map(Outcome, r)) for r in (result, result.translate(mirror)))
        verdict = judge_double_round([MatchGame(n + 1, 1, ours[n], theirs[n]) for n in (0, 1)])
        records[pair.white] = Record(verdict.first, pair.black, Colour.WHITE, ours)
        records[pair.black] = Record(verdict.second, pair.white, Colour.BLACK, theirs)
    players = (replace(p, records=(*p.records, records[p.number])) for p in history.players)
    return replace(history, players=tuple(players))


def test_a_clean_win_is_paired_above_a_narrow_one():
    first = Pairing((Pair(1, 5), Pair(2, 6), Pair(3, 7), Pair(4, 8)))
    history = with_round(field(8), first, ["1=", "11", "=1", "11"])
    pairs = [{pair.white, pair.black} for pair in pair_double_round(history).pairs]
    assert pairs == [{2, 4}, {1, 3}, {5, 7}, {6, 8}]


def test_every_tiebreak_counts_the_points_of_both_games():
    history = field(3, 2, tiebreaks=("BH", "SB", "WON", "WIN", "BWG", "PS", "ARO", "TPR"))
    history = with_round(history, Pairing((Pair(1, 2),), (Bye(3),)), ["=1"])
    history = with_round(history, Pairing((Pair(3, 1),), (Bye(2),)), ["0+"])
    lines = {line.player: line for line in standings(history)}
    assert [lines[n].points for n in (1, 2, 3)] == [2.5, 2.5, 3]
    # Three games were played, against 1900, 1900 and 1800, for 2½ points: 83% is +273.
    assert lines[1].values == (5.5, Fraction(27, 4), 2, 2, 2, 4, 1867, 2140)
    # The bye is two wins, against a stand-in who has at most a draw in all four games.
    assert lines[3].values[:4] == (4.5, Fraction(13, 2), 0, 3)


@pytest.mark.parametrize(("result", "met"), [("1-", True), ("++", False), ("+-", False)])
def test_two_have_met_if_either_game_was_played(result, met):
    history = with_round(field(2), Pairing((Pair(1, 2),)), [result])
    assert [player.records[0].played for player in history.players] == [met, met]


@pytest.mark.parametrize("system", [pair_club_dutch, pair_monrad])
@pytest.mark.parametrize("size", [7, 12])
def test_whole_events_have_no_rematch_and_no_reason_about_due_colours(system, size):
    history, lots, met = field(size), random.Random(size), set()
    for _ in range(5):
        pairing = pair_double_round(history, system=system)
        for pair in pairing.pairs:
            assert frozenset((pair.white, pair.black)) not in met
            met.add(frozenset((pair.white, pair.black)))
            assert not any(reason.why.value.startswith("colour-") for reason in pair.reasons)
            assert Why.BOTH_COLOURS in [reason.why for reason in pair.reasons]
            white, black = (
                [r.colour for r in history.by_number[n].records].count(Colour.WHITE)
                for n in (pair.white, pair.black)
            )
            assert white <= black
        results = ["".join(lots.choices("10=", k=2)) for _ in pairing.pairs]
        history = with_round(history, pairing, results)
    games = game_by_game(history)
    assert (games.rounds, games.total_rounds) == (10, 10) and is_double_round(games)
    assert list(map(games.score, games.players)) == list(map(history.score, history.players))
    assert not is_double_round(games.after(9))


def test_keeping_apart_covers_both_games_of_its_rounds():
    history = field(4, forbidden=(Forbidden(frozenset({1, 2}), 2, 3),))
    assert game_by_game(history).forbidden == (Forbidden(frozenset({1, 2}), 3, 6),)
