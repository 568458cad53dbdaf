"""Tables derived from the standings: one for a category, and one for clubs or schools."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from pairing.places import POINTS, Standing, shared_places

ADULTS = "adults"  # everyone too old for U18
AGE_GROUPS = {
    **{f"U{age}": range(age + 1) for age in range(8, 21, 2)},
    ADULTS: range(19, 130),
    **{f"{age}+": range(age, 130) for age in (50, 65)},
}


@dataclass(frozen=True, slots=True)
class ClubStanding:
    club: str
    place: int
    points: Fraction
    counted: tuple[Standing, ...]  # the members whose points are added up, best first


def category(
    table: Sequence[Standing], members: Collection[int], tiebreaks: Sequence[str]
) -> tuple[Standing, ...]:
    """The members' standings, placed from 1, with the order and values of the whole event."""
    rows = [row for row, line in enumerate(table) if line.player in members]
    ranked = [row for row in rows if table[row].place is not None]
    places = dict(zip(ranked, shared_places([table[row].place for row in ranked]), strict=True))
    reasons = {a: _decided_by(table[a : b + 1], tiebreaks) for a, b in pairwise(ranked)}
    return tuple(
        replace(table[row], place=places.get(row), decided_by=reasons.get(row)) for row in rows
    )


def _decided_by(lines: Sequence[Standing], tiebreaks: Sequence[str]) -> str | None:
    """The code of the score or tie-break that ranks the first of `lines` above the last."""
    first, last = lines[0], lines[-1]
    if first.points != last.points:
        return POINTS
    used = {line.decided_by for line in lines[:-1]}
    values = zip(tiebreaks, first.values, last.values, strict=True)
    return next((code for code, ours, theirs in values if ours != theirs and code in used), None)


def club_table(
    table: Sequence[Standing], clubs: Mapping[int, str], best: int
) -> tuple[ClubStanding, ...]:
    """Clubs by the points of their `best` highest-placed members. Level clubs share a place.

    Names that differ only in case or spacing are one club, and a blank name is none.
    """
    if best < 1:
        raise ValueError("at least one player of each club must count")
    members: dict[str, list[Standing]] = {}
    for line in table:
        club = " ".join(clubs.get(line.player, "").casefold().split())
        if club and line.place is not None:
            members.setdefault(club, []).append(line)
    squads = sorted((lines[:best] for lines in members.values()), key=_total, reverse=True)
    places = shared_places([_total(squad) for squad in squads])
    return tuple(
        ClubStanding(clubs[squad[0].player].strip(), place, _total(squad), tuple(squad))
        for squad, place in zip(squads, places, strict=True)
    )


def _total(lines: Sequence[Standing]) -> Fraction:
    return sum((line.points for line in lines), Fraction(0))


def age_groups(born: int, year: int) -> tuple[str, ...]:
    """By year of birth, as FIDE counts: under 12 on 1 January; 50 or more on 31 December."""
    age = year - born
    return tuple(group for group, ages in AGE_GROUPS.items() if age in ages)
