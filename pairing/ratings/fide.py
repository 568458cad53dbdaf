"""What one tournament would do to a FIDE rating (B.02). FIDE itself adds up a whole month."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from pairing.ratings.tables import difference_for, hundredths_expected
from pairing.scoring import Outcome

_HALF = Fraction(1, 2)
RATED_SCORES = {Outcome.WIN: Fraction(1), Outcome.DRAW: _HALF, Outcome.LOSS: Fraction(0)}
"""The outcomes that are rated: not forfeits, byes, postponed games or games marked as unrated."""

LAST_JUNIOR_AGE = 18  # reached in the year of the tournament
FIRST_RATING_GAMES = 5
_LARGEST_LEAD, _UNCAPPED_FROM = 400, 2650
_MOST_K_TIMES_GAMES = 700
_IMAGINARY_OPPONENT, _LOWEST_PUBLISHED, _HIGHEST_FIRST = 1800, 1400, 2200


@dataclass(frozen=True, slots=True)
class RatedGame:
    index: int  # in the games that were given
    opponent_rating: int
    score: Fraction
    expected: Fraction | None  # None, as is the change, for a player without a rating
    change: Fraction | None


@dataclass(frozen=True)
class Estimate:
    k: int | None  # None for a player without a rating
    games: tuple[RatedGame, ...]  # those played against rated opponents

    @property
    def score(self) -> Fraction:
        return sum((game.score for game in self.games), Fraction(0))

    @property
    def expected(self) -> Fraction | None:
        return Fraction(sum(game.expected or 0 for game in self.games)) if self.k else None

    @property
    def change(self) -> Fraction | None:
        """Not rounded: FIDE rounds once, at the end of the month."""
        return Fraction(sum(game.change or 0 for game in self.games)) if self.k else None

    @property
    def performance(self) -> int | None:
        ratings = [game.opponent_rating for game in self.games]
        return _performance(ratings, self.score) if ratings else None

    @property
    def first_rating(self) -> int | None:
        """What these games alone would give a player without a rating, if it would be published."""
        if self.k or len(self.games) < FIRST_RATING_GAMES or not self.score:
            return None
        ratings = [game.opponent_rating for game in self.games] + [_IMAGINARY_OPPONENT] * 2
        rating = min(_performance(ratings, self.score + 1), _HIGHEST_FIRST)
        return rating if rating >= _LOWEST_PUBLISHED else None


def usual_k(rating: int, *, junior: bool) -> int:
    """Only FIDE's list knows who is in their first 30 games, or was once rated 2400."""
    if junior and rating < 2300:
        return 40
    return 10 if rating >= 2400 else 20


def estimate(
    rating: int | None,
    games: Sequence[tuple[int | None, Outcome]],
    *,
    listed_k: int | None = None,
    junior: bool = False,
    standard: bool = True,
) -> Estimate:
    """`games` are each opponent's rating and the player's outcome. `standard`: not rapid, blitz."""
    counted = [
        (index, opponent, RATED_SCORES[outcome])
        for index, (opponent, outcome) in enumerate(games)
        if opponent and outcome in RATED_SCORES
    ]
    if not rating:
        return Estimate(None, tuple(RatedGame(*game, None, None) for game in counted))
    k = listed_k or usual_k(rating, junior=junior)
    k = max(1, min(k, _MOST_K_TIMES_GAMES // max(len(counted), 1)))
    rated = []
    for index, opponent, score in counted:
        lead = rating - opponent
        if not (standard and rating >= _UNCAPPED_FROM):
            lead = max(-_LARGEST_LEAD, min(lead, _LARGEST_LEAD))
        expected = Fraction(hundredths_expected(lead), 100)
        rated.append(RatedGame(index, opponent, score, expected, k * (score - expected)))
    return Estimate(k, tuple(rated))


def rounded(value: Fraction) -> int:
    """Halves go away from zero."""
    return floor(value + _HALF) if value >= 0 else -floor(_HALF - value)


def _performance(ratings: Sequence[int], score: Fraction) -> int:
    average = rounded(Fraction(sum(ratings), len(ratings)))
    return average + difference_for(rounded(100 * score / len(ratings)))
