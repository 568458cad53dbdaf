"""A season's table: points from many tournaments, of which each player's best count."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from pairing.places import shared_places

Member = TypeVar("Member", bound=Hashable)


class Finish(NamedTuple):
    """How one player did in one tournament."""

    place: int | None  # None: they played, and were not ranked
    sharing: int  # how many have that place, whether or not they are in the season
    score: Fraction


@dataclass(frozen=True, slots=True)
class SeasonRules:
    scale: Sequence[Fraction] | None  # the points for first place, second and so on. None: by score
    best: int | None = None  # how many results count. None: all
    for_playing: Fraction = Fraction(0)  # for every tournament played, counted or not

    def place_points(self, place: int | None, sharing: int) -> Fraction:
        """Those who share a place share the points of the places that they take up."""
        if place is None or not self.scale:
            return Fraction(0)
        return sum(self.scale[place - 1 : place - 1 + sharing], Fraction(0)) / sharing


class SeasonResult(NamedTuple):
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
    results: dict[Member, list[tuple[int, Finish, Fraction]]] = defaultdict(list)
    by_place = cache(rules.place_points)
    for index, tournament in enumerate(tournaments):
        for member, finish in tournament.items():
            points = finish.score if rules.scale is None else by_place(finish.place, finish.sharing)
            results[member].append((index, finish, points))
    lines = [_line(member, own, rules) for member, own in results.items() if admits(member)]
    lines.sort(key=lambda line: line.total, reverse=True)
    places = shared_places([line.total for line in lines])
    return [replace(line, place=place) for line, place in zip(lines, places, strict=True)]


def _line(
    member: Member, own: Sequence[tuple[int, Finish, Fraction]], rules: SeasonRules
) -> SeasonLine[Member]:
    # Over a common denominator, as fractions are slow to sort and to add.
    ratios = {index: points.as_integer_ratio() for index, _finish, points in own}
    common = lcm(*{denominator for _numerator, denominator in ratios.values()})
    whole = {index: above * (common // below) for index, (above, below) in ratios.items()}
    counted = set(sorted(whole, key=whole.__getitem__, reverse=True)[: rules.best])
    results = [SeasonResult(n, finish, points, n in counted) for n, finish, points in own]
    for_playing = rules.for_playing * len(own)
    total = Fraction(sum(map(whole.__getitem__, counted)), common) + for_playing
    return SeasonLine(member, tuple(results), for_playing, total)
