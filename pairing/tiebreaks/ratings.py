"""Tie-breaks from ratings (art. 10). Only games over the board count, valued 1, ½ and 0."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from pairing.scoring import DRAWS, WINS
from pairing.tiebreaks.codes import Code
from pairing.tiebreaks.sheets import RoundEntry, Sheets
from pairing.tiebreaks.tally import Tally, extremes, given, round_half_up
from pairing.tiebreaks.terms import Combine, Measure

# fmt: off
# B.02 art. 8.1.1: the rating difference for a score of 50%, 51%, ... 100%.
_DIFFERENCE = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# B.02 art. 8.1.2: the largest lead in rating that expects 50%, 51%, ... 99%.
_LARGEST_LEAD = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
_MAX_DIFFERENCE = _DIFFERENCE[-1]


def _games_and_ratings(sheets: Sheets, number: int) -> tuple[list[RoundEntry], list[int]]:
    games = sheets.single_games(number)
    return games, [sheets.history.by_number[game.met].rating or 0 for game in games]


def _hundredths_scored(games: list[RoundEntry]) -> int:
    outcomes = [game.record.outcome for game in games]
    return sum(100 if outcome in WINS else 50 if outcome in DRAWS else 0 for outcome in outcomes)


def _hundredths_expected(lead: int) -> int:
    step = bisect_left(_LARGEST_LEAD, abs(lead))
    return 50 + step if lead > 0 else 50 - step


def average_rating(sheets: Sheets, code: Code, number: int) -> Tally:
    games, ratings = _games_and_ratings(sheets, number)
    cut = extremes(ratings, code.cut_low, code.cut_high)
    return Tally((Measure.OPPONENT_RATING,), (ratings,), games, Combine.ROUNDED_MEAN, cut)


def _performance(sheets: Sheets, number: int) -> Tally:
    games, ratings = _games_and_ratings(sheets, number)
    tally = Tally((Measure.OPPONENT_RATING,), (ratings,), games, Combine.ROUNDED_MEAN)
    if games:
        scored = _hundredths_scored(games)
        step = round_half_up(scored, len(games)) - 50
        tally.offset = _DIFFERENCE[step] if step > 0 else -_DIFFERENCE[-step]
        tally.target = Fraction(scored, 100)
    return tally


def _perfect_performance(sheets: Sheets, number: int) -> Tally:
    games, ratings = _games_and_ratings(sheets, number)
    if not games:
        return Tally((), (), games, Combine.PERFECT)

    def expected(rating: int) -> list[int]:
        return [_hundredths_expected(rating - opponent) for opponent in ratings]

    scored = _hundredths_scored(games)
    candidates = range(min(ratings) - _MAX_DIFFERENCE, max(ratings) + _MAX_DIFFERENCE)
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
