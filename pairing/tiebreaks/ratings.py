"""Tie-breaks from ratings (art. 10). Only games over the board count, valued 1, ½ and 0."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from pairing.ratings.tables import MAX_DIFFERENCE, difference_for, hundredths_expected
from pairing.scoring import DRAWS, WINS
from pairing.tiebreaks.codes import Code
from pairing.tiebreaks.sheets import RoundEntry, Sheets
from pairing.tiebreaks.tally import Tally, extremes, given, round_half_up
from pairing.tiebreaks.terms import Combine, Measure


def _games_and_ratings(sheets: Sheets, number: int) -> tuple[list[RoundEntry], list[int]]:
    games = sheets.single_games(number)
    return games, [sheets.history.by_number[game.met].rating or 0 for game in games]


def _hundredths_scored(games: list[RoundEntry]) -> int:
    outcomes = [game.record.outcome for game in games]
    return sum(100 if outcome in WINS else 50 if outcome in DRAWS else 0 for outcome in outcomes)


def average_rating(sheets: Sheets, code: Code, number: int) -> Tally:
    games, ratings = _games_and_ratings(sheets, number)
    cut = extremes(ratings, code.cut_low, code.cut_high)
    return Tally((Measure.OPPONENT_RATING,), (ratings,), games, Combine.ROUNDED_MEAN, cut)


def _performance(sheets: Sheets, number: int) -> Tally:
    games, ratings = _games_and_ratings(sheets, number)
    tally = Tally((Measure.OPPONENT_RATING,), (ratings,), games, Combine.ROUNDED_MEAN)
    if games:
        scored = _hundredths_scored(games)
        tally.offset = difference_for(round_half_up(scored, len(games)))
        tally.target = Fraction(scored, 100)
    return tally


def _perfect_performance(sheets: Sheets, number: int) -> Tally:
    games, ratings = _games_and_ratings(sheets, number)
    if not games:
        return Tally((), (), games, Combine.PERFECT)

    def expected(rating: int) -> list[int]:
        return [hundredths_expected(rating - opponent) for opponent in ratings]

    scored = _hundredths_scored(games)
    candidates = range(min(ratings) - MAX_DIFFERENCE, max(ratings) + MAX_DIFFERENCE)
    rating = candidates[bisect_left(candidates, scored, key=lambda r: sum(expected(r)))]
    return Tally(
        (Measure.EXPECTED_SCORE,),
        (expected(rating),),
        games,
        Combine.PERFECT,
        target=Fraction(scored, 100),
        given=rating,
    )


def _opponents_average(sheets: Sheets, rate: Callable[[Sheets, int], Tally], number: int) -> Tally:
    games = sheets.single_games(number)
    values = [int(sheets.memoised(rate, game.met).value or 0) for game in games]
    return Tally((Measure.OPPONENT_PERFORMANCE,), (values,), games, Combine.ROUNDED_MEAN)


def performance(sheets: Sheets, code: Code, number: int) -> Tally:
    return sheets.memoised(_performance, number)


def perfect_performance(sheets: Sheets, code: Code, number: int) -> Tally:
    return sheets.memoised(_perfect_performance, number)


def average_performance(sheets: Sheets, code: Code, number: int) -> Tally:
    return _opponents_average(sheets, _performance, number)


def average_perfect_performance(sheets: Sheets, code: Code, number: int) -> Tally:
    return _opponents_average(sheets, _perfect_performance, number)


def own_rating(sheets: Sheets, code: Code, number: int) -> Tally:
    return given(sheets.history.by_number[number].rating)
