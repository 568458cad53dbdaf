"""The outcomes that a round can have for a player, and the points for each."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

POINT = 10
"""Points are whole numbers of tenths, the finest step a rating report can hold."""


class Colour(Enum):
    WHITE = "w"
    BLACK = "b"

    @property
    def other(self) -> Colour:
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Outcome(Enum):
    """One side's result in a round. The values are TRF's letters where it has one."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    UNRATED_WIN = "W"
    UNRATED_DRAW = "D"
    UNRATED_LOSS = "L"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PENDING = "?"  # paired, and worth nothing until the result is in
    POSTPONED = "P"  # a draw until the result is in (C.04.2 art. 3.1)
    ALLOCATED_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"  # also: absent, withdrawn, not yet entered, knocked out
    REST = "R"  # the free round of an odd round robin

    __hash__ = object.__hash__  # Enum's own is Python code, and outcomes are looked up all the time


WINS = frozenset({Outcome.WIN, Outcome.UNRATED_WIN})
DRAWS = frozenset({Outcome.DRAW, Outcome.UNRATED_DRAW, Outcome.POSTPONED})
LOSSES = frozenset({Outcome.LOSS, Outcome.UNRATED_LOSS})
PLAYED = WINS | DRAWS | LOSSES
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
LEFT_OUT = frozenset({Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE})
"""Outcomes known before a round is paired: the player takes no part in the pairing."""

# The field of `Scoring` that holds each outcome's points. A pending game has none.
_WORTH = {
    **dict.fromkeys((*WINS, Outcome.FORFEIT_WIN, Outcome.FULL_BYE), "win"),
    **dict.fromkeys((*DRAWS, Outcome.HALF_BYE), "draw"),
    **dict.fromkeys(LOSSES, "loss"),
    **dict.fromkeys((Outcome.ZERO_BYE, Outcome.FORFEIT_LOSS), "absence"),
    Outcome.ALLOCATED_BYE: "bye",
    Outcome.REST: "rest",
}


@dataclass(frozen=True)
class Scoring:
    """A point system, in tenths of a point."""

    win: int = POINT
    draw: int = POINT // 2
    loss: int = 0
    bye: int = POINT  # the pairing-allocated bye
    absence: int = 0  # a zero-point bye or a forfeit loss
    rest: int = 0

    def points(self, outcome: Outcome) -> int:
        field = _WORTH.get(outcome)
        points: int = getattr(self, field) if field else 0
        return points


MATCH_POINTS = Scoring(win=2 * POINT, draw=POINT, bye=2 * POINT)
"""The usual scoring of team matches."""


def in_points(tenths: int) -> Fraction:
    import fractions  # slow to import, and pairing a round needs none

    return fractions.Fraction(tenths, POINT)
