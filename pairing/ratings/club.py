"""A club's own rating: plain Elo, so that a member can check it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from pairing.ratings.fide import RATED_SCORES
from pairing.scoring import Outcome

Member = TypeVar("Member", bound=Hashable)

STARTING_VALUE = 1200
PROVISIONAL_GAMES = 20
_PROVISIONAL_K, _K = 40, 20
_SCORES = {
    (white, black): (float(RATED_SCORES[white]), float(RATED_SCORES[black]))
    for white, black in product(RATED_SCORES, repeat=2)
}
_ROUNDS_BETWEEN_CHECKPOINTS = 50


class ClubGame(NamedTuple, Generic[Member]):
    white: Member
    black: Member
    outcomes: tuple[Outcome, Outcome]  # White's, then Black's
    key: Hashable = None  # the caller's name for the game, which comes back in its steps


@dataclass(frozen=True, slots=True)
class ClubRound(Generic[Member]):
    day: date
    # Read more than once. A plain tuple will do for a `ClubGame`.
    games: Iterable[tuple[Member, Member, tuple[Outcome, Outcome], Hashable]]


@dataclass(frozen=True, slots=True)
class Step(Generic[Member]):
    """What one game did to one member's rating. Both ratings are from before its round."""

    day: date
    key: Hashable
    opponent: Member
    rating: float
    opponent_rating: float
    score: float
    k: int
    change: float


# A round, with White's and Black's rating before it, for each of its games.
_Rated = tuple[ClubRound[Member], list[float], list[float]]


@dataclass(frozen=True)
class ClubRating(Generic[Member]):
    member: Member
    rating: float  # never rounded, so that small changes add up
    games: int
    _rounds: Sequence[_Rated[Member]] = field(repr=False)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @cached_property
    def steps(self) -> tuple[Step[Member], ...]:
        """Made on demand: a large club has 100,000 of them, and a page shows one member's."""
        member = self.member
        steps: list[Step[Member]] = []
        for each, whites, blacks in self._rounds:
            for index, (white, black, outcomes, key) in enumerate(each.games):
                if (white == member or black == member) and outcomes in _SCORES:
                    sides = (white, whites[index]), (black, blacks[index])
                    (_self, own), (opponent, other) = sides if white == member else sides[::-1]
                    score = _SCORES[outcomes][black == member]
                    k = _PROVISIONAL_K if len(steps) < PROVISIONAL_GAMES else _K
                    change = k * (score - expected_score(own, other))
                    steps.append(Step(each.day, key, opponent, own, other, score, k, change))
        return tuple(steps)


class ClubRatings(Mapping[Member, ClubRating[Member]]):
    """What `club_ratings` returns."""

    def __init__(
        self,
        rounds: Sequence[ClubRound[Member]],
        starts: dict[Member, float],
        starting_value: int,
        earlier: ClubRatings[Member] | None,
    ) -> None:
        self._start = starts, starting_value
        self._rounds: list[_Rated[Member]] = []
        # Everyone's rating and number of games before round 0, 50, 100 and so on.
        self._checkpoints: list[tuple[dict[Member, float], dict[Member, int]]] = [(starts, {})]
        if earlier is not None and earlier._start == self._start:
            kept = earlier._rounds_in_common(rounds) // _ROUNDS_BETWEEN_CHECKPOINTS
            self._checkpoints = earlier._checkpoints[: kept + 1]
            self._rounds = earlier._rounds[: kept * _ROUNDS_BETWEEN_CHECKPOINTS]
        ratings, games = self._checkpoints[-1][0].copy(), self._checkpoints[-1][1].copy()
        for each in rounds[len(self._rounds) :]:
            self._rounds.append(_rate(each, ratings, games, starting_value))
            if len(self._rounds) % _ROUNDS_BETWEEN_CHECKPOINTS == 0:
                self._checkpoints.append((ratings.copy(), games.copy()))
        self._members = {
            member: ClubRating(member, rating, games.get(member, 0), self._rounds)
            for member, rating in ratings.items()
        }

    def _rounds_in_common(self, rounds: Sequence[ClubRound[Member]]) -> int:
        pairs = zip((rated[0] for rated in self._rounds), rounds, strict=False)
        different = (n for n, (own, other) in enumerate(pairs) if own is not other and own != other)
        return next(different, min(len(rounds), len(self._rounds)))

    def __getitem__(self, member: Member) -> ClubRating[Member]:
        return self._members[member]

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def is_rated(outcomes: tuple[Outcome, Outcome]) -> bool:
    return outcomes in _SCORES


def expected_score(rating: float, opponent_rating: float) -> float:
    return 1 / (1 + 10 ** ((opponent_rating - rating) / 400))


def club_ratings(
    rounds: Iterable[ClubRound[Member]],
    given: Mapping[Member, int | None],
    starting_value: int = STARTING_VALUE,
    *,
    earlier: ClubRatings[Member] | None = None,
) -> ClubRatings[Member]:
    """For everyone who is `given` a rating to start from, or None, or who has played.

    Rounds are rated in the order of their days, and those of one day in the order given.
    An `earlier` answer saves rating again the first rounds, as far as they are the same.
    """
    starts: dict[Member, float] = {m: rating or starting_value for m, rating in given.items()}
    return ClubRatings(sorted(rounds, key=lambda each: each.day), starts, starting_value, earlier)


def _rate(
    each: ClubRound[Member], ratings: dict[Member, float], games: dict[Member, int], start: int
) -> _Rated[Member]:
    """Brings `ratings` and `games` up to the end of the round."""
    whites, blacks = [], []
    after: dict[Member, float] = {}
    for white, black, outcomes, _key in each.games:
        whites.append(own := ratings.get(white, start))
        blacks.append(other := ratings.get(black, start))
        if scores := _SCORES.get(outcomes):
            expected = expected_score(own, other)
            games[white] = count = games.get(white, 0) + 1
            k = _PROVISIONAL_K if count <= PROVISIONAL_GAMES else _K
            after[white] = after.get(white, own) + k * (scores[0] - expected)
            games[black] = count = games.get(black, 0) + 1
            k = _PROVISIONAL_K if count <= PROVISIONAL_GAMES else _K
            after[black] = after.get(black, other) + k * (scores[1] - 1 + expected)
    ratings.update(after)
    return each, whites, blacks
