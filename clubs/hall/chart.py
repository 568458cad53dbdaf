"""A member's club rating from game to game, drawn as a small chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from math import ceil, floor

from clubs.records import MemberGame
from clubs.records.records import rounded

_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 312, 12, 124  # as in the chart's viewBox
_MOST_POINTS = 140
_MOST_LINES = 5
_LEAST_STEP = 25  # so that a loss of ten points is not drawn as a fall


@dataclass(frozen=True)
class Chart:
    provisional: str  # the points of a polyline
    established: str
    end: tuple[int, int]
    grid: list[tuple[int, int]]  # a rating, and its y
    first_day: date
    last_day: date
    games: int
    first: int
    last: int
    lowest: int
    highest: int


def rating_chart(games: Sequence[MemberGame]) -> Chart | None:
    """None before the first rated game."""
    rated = [game for game in games if game.change is not None]
    if not rated:
        return None
    ratings = [
        rounded(each or 0) for each in (rated[0].rating_before, *(g.rating_after for g in rated))
    ]
    lowest, highest, last = min(ratings), max(ratings), len(rated)
    lines = _grid(lowest, highest)

    def y(rating: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - lines[0]) / (lines[-1] - lines[0]))

    def points(indexes: Sequence[int]) -> str:
        return " ".join(f"{_LEFT + (_RIGHT - _LEFT) * n // last},{y(ratings[n])}" for n in indexes)

    settled = sum(game.is_provisional for game in rated)
    always = {settled, last, ratings.index(lowest), ratings.index(highest)}
    drawn = sorted(always.union(range(0, last, ceil(last / _MOST_POINTS))))
    return Chart(
        points([n for n in drawn if n <= settled]),
        points([n for n in drawn if n >= settled]),
        (_RIGHT, y(ratings[-1])),
        [(rating, y(rating)) for rating in lines],
        rated[0].day,
        rated[-1].day,
        len(rated),
        ratings[0],
        ratings[-1],
        lowest,
        highest,
    )


def _grid(lowest: int, highest: int) -> range:
    """Round ratings that enclose these two."""
    steps = (_LEAST_STEP * 2**n for n in count())
    grids = (
        range(
            (floor(lowest / step) - (lowest == highest)) * step,
            ceil(highest / step) * step + 1,
            step,
        )
        for step in steps
    )
    return next(grid for grid in grids if len(grid) <= _MOST_LINES)
