"""From groups, or from one table, into a playoff, and the final places of both stages."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from pairing.history import History
from pairing.places import shared_places, standings
from pairing.scoring import in_points
from pairing.tiebreaks.sheets import Sheets

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Finisher:
    """How somebody did in their group. Pairing numbers start again in every group."""

    group: int
    player: int
    place: int
    points_per_game: Fraction

    @property
    def key(self) -> tuple[int, int]:
        return self.group, self.player


class TieAtLineError(ValueError):
    """`players` of `group` are level on everything, and only `places` of them can qualify."""

    def __init__(self, group: int, players: tuple[int, ...], places: int) -> None:
        names = ", ".join(map(str, players))
        super().__init__(f"players {names} are fully tied, and only {places} can qualify")
        self.group = group
        self.players = players
        self.places = places


def snake_groups(entrants: Sequence[_T], groups: int) -> tuple[tuple[_T, ...], ...]:
    """Split entrants, best first, in snake order: eight in two groups give 1 4 5 8 and 2 3 6 7."""
    if not 1 <= groups <= len(entrants):
        raise ValueError(f"{len(entrants)} entrants cannot make {groups} groups")
    dealt: list[list[_T]] = [[] for _ in range(groups)]
    for index, entrant in enumerate(entrants):
        row, column = divmod(index, groups)
        dealt[-1 - column if row % 2 else column].append(entrant)
    return tuple(map(tuple, dealt))


def finishers(
    history: History, group: int = 1, *, unranked: frozenset[int] = frozenset()
) -> tuple[Finisher, ...]:
    """A group's standings, in a form that compares across groups of different sizes."""
    sheets = Sheets(history)

    def per_game(number: int) -> Fraction:
        games = sheets.entries[number]
        return in_points(sum(game.points for game in games)) / max(1, len(games))

    return tuple(
        Finisher(group, line.player, line.place, per_game(line.player))
        for line in standings(history, unranked=unranked)
        if line.place is not None
    )


def qualifiers(
    table: Sequence[Finisher],
    count: int,
    *,
    withdrawn: Collection[int] = (),
    order: Sequence[int] = (),
) -> tuple[Finisher, ...]:
    """The top `count` of one group who have not withdrawn, or all of them if they are fewer.

    `order` is the organiser's ranking of tied players. It need only name those who go through.
    """
    if count < 1:
        raise ValueError("at least one player must qualify")
    chosen = {player: index for index, player in enumerate(order)}

    def rank(finisher: Finisher) -> tuple[int, int]:
        return finisher.place, chosen.get(finisher.player, len(order))

    field = sorted((each for each in table if each.player not in withdrawn), key=rank)
    if len(field) > count and rank(field[count - 1]) == rank(field[count]):
        last = field[count - 1]
        tied = sorted(each.player for each in field if each.place == last.place)
        ahead = sum(each.place < last.place for each in field)
        raise TieAtLineError(last.group, tuple(tied), count - ahead)
    return tuple(field[:count])


def _ranking_key(finisher: Finisher) -> tuple[int, Fraction]:
    return finisher.place, -finisher.points_per_game


def playoff_seeds(qualified: Iterable[Finisher]) -> tuple[Finisher, ...]:
    """Seed 1 first: by place, then points per game, with group-mates apart in round 1.

    Only the lower seeds of two matches change places, so byes and top seeds stay as earned. A
    match of group-mates remains only if their group has a player in every other match.
    """
    seeds = sorted(qualified, key=_ranking_key)
    size = 1 << (len(seeds) - 1).bit_length()
    rival = {low: size - 1 - low for low in reversed(range(size // 2, len(seeds)))}
    for low, high in rival.items():
        group = seeds[high].group
        if seeds[low].group != group:
            continue
        swaps = [
            (abs(seeds[other].place - seeds[low].place), abs(other - low), other)
            for other in rival
            if group not in (seeds[other].group, seeds[rival[other]].group)
        ]
        if swaps:
            other = min(swaps)[-1]
            seeds[low], seeds[other] = seeds[other], seeds[low]
    return tuple(seeds)


def final_places(
    everyone: Iterable[Finisher], playoff: Mapping[tuple[int, int], int]
) -> dict[tuple[int, int], int]:
    """Places by `Finisher.key`, best first: the playoff's, then the others' by their groups."""
    field = sorted(everyone, key=_ranking_key)
    order_of = {finisher.key: index for index, finisher in enumerate(field)}
    in_playoff = sorted(playoff, key=lambda key: (playoff[key], order_of.get(key, len(field))))
    others = [finisher for finisher in field if finisher.key not in playoff]
    places = shared_places([_ranking_key(finisher) for finisher in others])
    return {key: playoff[key] for key in in_playoff} | {
        finisher.key: len(playoff) + place for finisher, place in zip(others, places, strict=True)
    }
