"""A season's table: points from many tournaments, of which each player's best count."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar

from pairing.places import shared_places

Member = TypeVar("Member", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Finish:
    """How one player did in one tournament."""

    place: int | None  # None: they played, and were not ranked
    sharing: int  # how many have that place, whether or not they are in the season
    score: Fraction


@dataclass(frozen=True, slots=True)
class SeasonRules:
    scale: Sequence[Fraction] | None  # the points for first place, second and so on. None: by score
    best: int | None = None  # how many results count. None: all
    for_playing: Fraction = Fraction(0)  # for every tournament played, counted or not

    def points(self, finish: Finish) -> Fraction:
        """Those who share a place share the points of the places that they take up."""
        if self.scale is None:
            return finish.score
        if finish.place is None:
            return Fraction(0)
        taken = self.scale[finish.place - 1 : finish.place - 1 + finish.sharing]
        return sum(taken, Fraction(0)) / finish.sharing


@dataclass(frozen=True, slots=True)
class SeasonResult:
    tournament: int  # its index in those given
    finish: Finish
    points: Fraction
    counts: bool


@dataclass(frozen=True, slots=True)
class SeasonLine(Generic[Member]):
    member: Member
    results: tuple[SeasonResult, ...]  # in the order of the tournaments
    for_playing: Fraction
    total: Fraction
    place: int = 0


def season_table(
    tournaments: Sequence[Mapping[Member, Finish]],
    rules: SeasonRules,
    admits: Callable[[Member], bool] = lambda _member: True,
) -> list[SeasonLine[Member]]:
    """Highest total first; equal totals share a place. Of equal results, the earlier counts.

    `admits` picks a category. Its members keep the points that they have in the whole table.
    """
    finishes: dict[Member, list[tuple[int, Finish]]] = defaultdict(list)
    for index, tournament in enumerate(tournaments):
        for member, finish in tournament.items():
            finishes[member].append((index, finish))
    lines = [_line(member, own, rules) for member, own in finishes.items() if admits(member)]
    lines.sort(key=lambda line: line.total, reverse=True)
    places = shared_places([line.total for line in lines])
    return [replace(line, place=place) for line, place in zip(lines, places, strict=True)]


def _line(
    member: Member, finishes: Sequence[tuple[int, Finish]], rules: SeasonRules
) -> SeasonLine[Member]:
    points = {index: rules.points(finish) for index, finish in finishes}
    counted = set(sorted(points, key=points.__getitem__, reverse=True)[: rules.best])
    results = (SeasonResult(n, finish, points[n], n in counted) for n, finish in finishes)
    for_playing = rules.for_playing * len(finishes)
    total = sum((points[index] for index in counted), for_playing)
    return SeasonLine(member, tuple(results), for_playing, total)
