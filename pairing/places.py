"""The standings: players ranked by points, then by the history's tie-breaks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from pairing.history import History, Record
from pairing.scoring import POINT, Outcome
from pairing.tiebreaks.encounter import Group, split
from pairing.tiebreaks.rules import rules
from pairing.tiebreaks.sheets import Sheets
from pairing.tiebreaks.tally import exact
from pairing.tiebreaks.terms import Working

POINTS = "PTS"


@dataclass(frozen=True, slots=True)
class Standing:
    player: int
    place: int | None  # shared by full ties; None for a player outside the ranking
    points: Fraction
    values: tuple[Fraction | None, ...]  # one for each of the history's tie-breaks
    decided_by: str | None  # what puts this line ahead of the next: "PTS" or a listed code


def standings(history: History, *, unranked: frozenset[int] = frozenset()) -> tuple[Standing, ...]:
    """Best first. `unranked` players come last with no place; their games count for others."""
    sheets = Sheets(history)
    groups = _score_groups(sheets, unranked)
    outsiders = [[n] for level in split(sheets.scores) for n in level if n in unranked]
    decided_by = {group[-1]: POINTS for group in groups[:-1]}
    values: dict[int, list[Fraction | None]] = {number: [] for number in sheets.scores}
    groups += outsiders
    for rule in rules(sheets):
        refined = []
        for group in groups:
            parts, found = rule.apply(group)
            for number in group:
                values[number].append(found[number])
            if len(parts) > 1:
                # The last player of a group records what separates it from the next group.
                if below := decided_by.pop(group[-1], None):
                    decided_by[parts[-1][-1]] = below
                decided_by.update((part[-1], rule.text) for part in parts[:-1])
            refined += parts
        groups = refined
    table: list[Standing] = []
    for group in groups:
        place = None if group[0] in unranked else len(table) + 1
        for number in group:
            points = exact(sheets.scores[number], POINT)
            line = Standing(number, place, points, tuple(values[number]), decided_by.get(number))
            table.append(line)
    return tuple(table)


def working(
    history: History, number: int, *, unranked: frozenset[int] = frozenset()
) -> tuple[Working, ...]:
    """The terms behind each of one player's values in `standings`, given the same `unranked`."""
    sheets = Sheets(history)
    parts = [*_score_groups(sheets, unranked), [number]]
    workings = []
    for rule in rules(sheets):
        group = next(part for part in parts if number in part)
        workings.append(rule.working(number, group))
        parts, _ = rule.apply(group)
    return tuple(workings)


def shared_places(ranked: Sequence[object]) -> list[int]:
    """Places down a list in which equal neighbours are level: 1, 2, 2, 4."""
    places: list[int] = []
    for index, key in enumerate(ranked):
        places.append(places[-1] if index and key == ranked[index - 1] else index + 1)
    return places


def _score_groups(sheets: Sheets, unranked: frozenset[int]) -> list[Group]:
    return split({n: score for n, score in sheets.scores.items() if n not in unranked})


def without_early_leavers(history: History, left: frozenset[int]) -> History:
    """A round robin without those who left having played under half their games.

    Their opponents' rounds against them become rounds off, worth nothing.
    """
    gone = {number for number in left if _played_under_half(history, number)}
    if not gone:
        return history
    players = tuple(
        replace(
            player,
            records=tuple(
                Record(Outcome.ZERO_BYE) if record.opponent in gone else record
                for record in player.records
            ),
        )
        for player in history.players
        if player.number not in gone
    )
    return replace(history, players=players, absent=history.absent - gone)


def _played_under_half(history: History, number: int) -> bool:
    player = history.by_number.get(number)
    if player is None:
        return False
    field = len(history.players)
    rounds = max(history.total_rounds, history.rounds)
    rests = rounds // field if field % 2 else 0  # one a cycle, in cycles yet to be drawn too
    played = sum(r.played and r.outcome is not Outcome.POSTPONED for r in player.records)
    return 2 * played < rounds - rests
