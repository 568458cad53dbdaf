"""Direct encounter (art. 6) and its extension to teams (art. 13.3)."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

from pairing.tiebreaks.codes import Code
from pairing.tiebreaks.sheets import RoundEntry, Sheets
from pairing.tiebreaks.teams import board_keys, boards

Group = list[int]
"""Players who are level, by pairing number."""


def split(keys: Mapping[int, Any]) -> list[Group]:
    """Players grouped by equal keys, the highest key first."""
    order = sorted(keys, key=keys.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(order, key=keys.__getitem__)]


def games_within(sheets: Sheets, number: int, group: frozenset[int]) -> list[RoundEntry]:
    return [entry for entry in sheets.entries[number] if entry.met in group]


def direct_encounter(sheets: Sheets, group: Group) -> list[Group]:
    return _repeat(lambda tied: _mini_table(sheets, tied), group)


def extended_direct_encounter(sheets: Sheets, code: Code, group: Group) -> list[Group]:
    def step(tied: Group) -> list[Group]:
        for basis in (sheets.primary, sheets.secondary):
            parts = _mini_table(sheets.with_basis(basis), tied)
            if len(parts) > 1:
                return parts
        return _by_boards(sheets, code, tied)

    return _repeat(step, group)


def _repeat(step: Callable[[Group], list[Group]], group: Group) -> list[Group]:
    """Apply `step` again to every subgroup that is still level, until none splits further."""
    settled, waiting = [], [group]
    while waiting:
        tied = waiting.pop()
        parts = step(tied) if len(tied) > 1 else [tied]
        if len(parts) == 1:
            settled.append(tied)
        else:
            waiting += reversed(parts)
    return settled


def _mini_table(sheets: Sheets, group: Group) -> list[Group]:
    members = frozenset(group)
    points: dict[int, int | Fraction] = {}
    missing = {}
    for number in group:
        results: dict[int, list[int]] = {}
        for game in games_within(sheets, number, members):
            results.setdefault(game.met, []).append(game.points)
        points[number] = sum(map(_average, results.values()))
        missing[number] = len(group) - 1 - len(results)
    if not any(missing.values()):
        return split(points)
    # Art. 6.3: a place is taken only if no outcome of the missing games could change it.
    order = sorted(group, key=points.__getitem__, reverse=True)
    reach = (points[number] + missing[number] * sheets.win for number in reversed(order))
    best_from = list(accumulate(reach, max))[::-1]
    placed = 0
    while placed < len(order) - 1 and points[order[placed]] > best_from[placed + 1]:
        placed += 1
    return [*([number] for number in order[:placed]), sorted(order[placed:])]


def _average(points: list[int]) -> int | Fraction:
    """Art. 6.1.2: two who met more than once each get their average."""
    return points[0] if len(points) == 1 else Fraction(sum(points), len(points))


def _by_boards(sheets: Sheets, code: Code, group: Group) -> list[Group]:
    """Art. 13.3.2: two teams still level are separated by the boards of their own matches."""
    if len(group) != 2:
        return [group]
    matches = {number: games_within(sheets, number, frozenset(group)) for number in group}
    return split({n: board_keys(code.name, boards(sheets, matches[n])) for n in group})
