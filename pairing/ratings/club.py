"""A club's own rating: plain Elo, so that a member can check it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from pairing.ratings.fide import RATED_SCORES
from pairing.scoring import Outcome

Member = TypeVar("Member", bound=Hashable)

STARTING_VALUE = 1200
PROVISIONAL_GAMES = 20
_PROVISIONAL_K, _K = 40, 20
_SCORES = {outcome: float(score) for outcome, score in RATED_SCORES.items()}


@dataclass(frozen=True, slots=True)
class ClubGame(Generic[Member]):
    white: Member
    black: Member
    outcomes: tuple[Outcome, Outcome]  # White's, then Black's
    key: Hashable = None  # the caller's name for the game, which comes back in its steps


@dataclass(frozen=True, slots=True)
class ClubRound(Generic[Member]):
    day: date
    games: Sequence[ClubGame[Member]]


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


@dataclass(frozen=True)
class ClubRating(Generic[Member]):
    rating: float  # never rounded, so that small changes add up
    steps: tuple[Step[Member], ...]

    @property
    def is_provisional(self) -> bool:
        return len(self.steps) < PROVISIONAL_GAMES


def expected_score(rating: float, opponent_rating: float) -> float:
    return 1 / (1 + 10 ** ((opponent_rating - rating) / 400))


def club_ratings(
    rounds: Iterable[ClubRound[Member]],
    given: Mapping[Member, int | None],
    starting_value: int = STARTING_VALUE,
) -> dict[Member, ClubRating[Member]]:
    """For everyone who is `given` a rating to start from, or None, or who has played.

    Rounds are rated in the order of their days, and those of one day in the order given.
    """
    ratings: dict[Member, float] = {m: rating or starting_value for m, rating in given.items()}
    steps: dict[Member, list[Step[Member]]] = {member: [] for member in given}
    for each in sorted(rounds, key=lambda each: each.day):
        changes = []
        for game in each.games:
            if not all(outcome in _SCORES for outcome in game.outcomes):
                continue
            sides = (game.white, game.black), (game.black, game.white)
            for (member, opponent), outcome in zip(sides, game.outcomes, strict=True):
                own, other = (ratings.setdefault(m, starting_value) for m in (member, opponent))
                earlier, score = steps.setdefault(member, []), _SCORES[outcome]
                k = _PROVISIONAL_K if len(earlier) < PROVISIONAL_GAMES else _K
                change = k * (score - expected_score(own, other))
                earlier.append(Step(each.day, game.key, opponent, own, other, score, k, change))
                changes.append((member, change))
        for member, change in changes:
            ratings[member] += change
    return {member: ClubRating(ratings[member], tuple(steps[member])) for member in ratings}
