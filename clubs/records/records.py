"""A club's tournaments at one moment, and the ratings that follow from their games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from math import floor

from clubs.records.digest import Digest, Placing, score_of
from pairing.ratings.club import (
    PROVISIONAL_GAMES,
    ClubRatings,
    ClubRound,
    Step,
    club_ratings,
    is_rated,
)
from pairing.scoring import FORFEITS, Outcome
from tournaments.text.localised import decimal
from tournaments.text.results import outcomes


@dataclass(frozen=True, eq=False)
class Held:
    """One of the club's tournaments."""

    id: int
    slug: str
    name: str
    day: date
    finished: bool
    rated: bool
    digest: Digest

    @property
    def last_day(self) -> date:
        return max([self.day, *(day for _number, day, _games in self.digest.rounds)])

    @property
    def is_complete(self) -> bool:
        return self.digest.is_complete

    @property
    def field(self) -> int:
        return self.digest.field

    @property
    def winners(self) -> Sequence[str]:
        return self.digest.winners if self.is_complete else []

    @property
    def members(self) -> Sequence[str]:
        return self.digest.people

    @property
    def placings(self) -> Mapping[str, Placing]:
        return self.digest.placings


def rounded(rating: float) -> int:
    return floor(rating + 0.5)


def change_text(change: float | None) -> str:
    if change is None:
        return ""
    return decimal(f"{change:+.1f}".replace("-", "−") if round(change, 1) else "0.0")


@dataclass(frozen=True)
class Rating:
    exact: float
    games: int

    @property
    def value(self) -> int:
        return rounded(self.exact)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def text(self) -> str:
        return f"{self.value}{'?' if self.is_provisional else ''}"


@dataclass(frozen=True)
class MemberGame:
    """The figures are None for a game that is not rated."""

    tournament: Held
    round: int
    day: date
    colour: str
    opponent: str
    opponent_player: int
    result: str
    change: float | None = None
    rating_before: float | None = None  # before its round, as is the opponent's
    rating_after: float | None = None
    opponent_rating: float | None = None
    k: int | None = None
    is_provisional: bool = False  # the rating after it

    @property
    def outcome(self) -> Outcome:
        return outcomes(self.result)[self.colour == "b"]

    @property
    def score(self) -> Fraction:
        return score_of(self.outcome)

    @property
    def is_played(self) -> bool:
        return self.outcome not in FORFEITS

    @property
    def change_text(self) -> str:
        return change_text(self.change)


class Records:
    """Shared between threads. A key is a member's, or a guest's."""

    def __init__(
        self,
        tournaments: list[Held],
        start_ratings: Mapping[str, int | None],
        starting_value: int,
        earlier: Records | None = None,
    ) -> None:
        self.tournaments = tournaments  # oldest first
        self.starting_value = starting_value
        self._start_ratings = start_ratings
        self._known: ClubRatings[str] | None = earlier._known if earlier else None

    @cached_property
    def _given(self) -> Mapping[str, int | None]:
        """A guest starts from the rating of their first entry."""
        given: dict[str, int | None] = {}
        for held in reversed(self.tournaments):
            given.update(zip(held.digest.people, held.digest.entry_ratings, strict=True))
        return {**given, **self._start_ratings}

    @cached_property
    def _rounds(self) -> list[ClubRound[str]]:
        return [each for held in self.tournaments if held.rated for each in held.digest.club_rounds]

    @cached_property
    def _ratings(self) -> ClubRatings[str]:
        known = club_ratings(self._rounds, self._given, self.starting_value, earlier=self._known)
        self._known = known
        return known

    @property
    def last_rated_day(self) -> date | None:
        latest_first = sorted(self._rounds, key=lambda each: each.day, reverse=True)
        rated = (r.day for r in latest_first for game in r.games if is_rated(game[2]))
        return next(rated, None)

    def ratings_before(self, day: date) -> Mapping[str, Rating]:
        """Every member's, as that day began."""
        rounds = [each for each in self._rounds if each.day < day]
        then = club_ratings(rounds, self._given, self.starting_value, earlier=self._ratings)
        return {key: Rating(then[key].rating, then[key].games) for key in self._start_ratings}

    def rating(self, key: str) -> Rating:
        found = self._ratings.get(key)
        return Rating(found.rating, found.games) if found else Rating(self.starting_value, 0)

    def games_of(self, key: str) -> list[MemberGame]:
        """In the order in which they are rated. Unrated games and forfeits are among them."""
        found = self._ratings.get(key)
        steps = {step.key: step for step in found.steps} if found else {}
        rating = found.steps[0].rating if found and steps else 0.0
        games, count = [], 0
        for held, number, day, (white, black, result, pk) in self._played_by(key):
            colour, other = ("w", black) if held.digest.people[white] == key else ("b", white)
            opponent = held.digest.people[other]
            opponent = "" if opponent.startswith("#") else opponent
            game = held, number, day, colour, opponent, held.digest.player_ids[other], result
            step: Step[str] | None = steps.get(pk)
            if step is None:
                games.append(MemberGame(*game))
            else:
                rating, count = rating + step.change, count + 1
                figures = step.change, step.rating, rating, step.opponent_rating, step.k
                games.append(MemberGame(*game, *figures, count < PROVISIONAL_GAMES))
        return games

    def _played_by(self, key: str) -> list[tuple[Held, int, date, tuple[int, int, str, int]]]:
        played = [
            (held, number, day, game)
            for held in self.tournaments
            if key in (who := held.digest.people)
            for number, day, games in held.digest.rounds
            for game in zip(games.whites, games.blacks, games.results, games.ids, strict=True)
            if key in (who[game[0]], who[game[1]])
        ]
        return sorted(played, key=lambda each: each[2])

    def placings_of(self, key: str) -> list[tuple[Held, Placing]]:
        entered = (held for held in self.tournaments if key in held.members)
        return [(held, held.placings[key]) for held in entered if key in held.placings]
