"""How a tie-break's value is calculated, term by term, for display."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum
from fractions import Fraction

from pairing.scoring import Outcome


class Combine(Enum):
    """How the amounts of the terms that are not cut give the value."""

    SUM = "sum"  # their sum / divisor + offset
    MEAN = "mean"
    ROUNDED_MEAN = "rounded-mean"  # their mean, rounded with halves up, + offset
    PERFECT = "perfect"  # the lowest rating at which the expected scores reach `target`
    ENCOUNTER = "encounter"  # the place among `tied` that the games between them give
    BOARDS = "boards"  # the place among `tied` that the points by board give
    GIVEN = "given"  # no terms: a pairing number or a rating
    DROPPED = "dropped"  # no terms and no value: somebody is unrated


class Measure(StrEnum):
    """What a factor is."""

    COUNT = "count"  # 1 for a round that counts; on game points, how many of its games do
    POINTS = "points"  # scored in that round, or on that board
    MATCH_POINTS = "match-points"
    GAME_POINTS = "game-points"
    STANDARD_POINTS = "standard-points"  # 1, ½ or 0
    RUNNING_SCORE = "running-score"
    BOARD = "board"
    OPPONENT_SCORE = "opponent-score"
    OPPONENT_MATCH_POINTS = "opponent-match-points"
    OPPONENT_GAME_POINTS = "opponent-game-points"
    OPPONENT_BUCHHOLZ = "opponent-buchholz"
    OPPONENT_CUMULATIVE = "opponent-cumulative"
    OPPONENT_RATING = "opponent-rating"
    OPPONENT_PERFORMANCE = "opponent-performance"
    EXPECTED_SCORE = "expected-score"


@dataclass(frozen=True, slots=True)
class Term:
    """One round's share of a value, or one board's. `amount` is the product of `factors`."""

    factors: tuple[Fraction, ...]
    amount: Fraction
    round: int | None = None
    outcome: Outcome | None = None  # the player's own, which tells the kind of an unplayed round
    opponent: int | None = None  # the scheduled one, also in a forfeit
    board: int | None = None
    cut: bool = False
    dummy: bool = False  # an unplayed round, scored against a dummy opponent (art. 16.4)
    adjusted: bool = False  # unplayed rounds make the opponent's score differ from the table's


@dataclass(frozen=True, slots=True)
class Working:
    code: str  # as the history lists it
    value: Fraction | None
    combine: Combine
    measures: tuple[Measure, ...] = ()  # one for each factor of a term
    terms: tuple[Term, ...] = ()
    divisor: int = 1  # SSSC
    offset: Fraction = Fraction(0)  # TPR: dp. SSSC: the other score. CUM: minus unplayed points
    target: Fraction | None = None  # TPR and PTP: the score made over the board
    tied: tuple[int, ...] = ()  # ENCOUNTER and BOARDS: all who were still level, if anyone was
