"""Tie-breaks that only teams have: the other score, SSSC and the boards (art. 12 and 13)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate

from pairing.history import History, Record, TeamRules
from pairing.scoring import Outcome
from pairing.tiebreaks.codes import Basis, Code
from pairing.tiebreaks.opponents import buchholz
from pairing.tiebreaks.sheets import Entry, Sheets
from pairing.tiebreaks.tally import Tally
from pairing.tiebreaks.terms import Measure

MEASURES = {Basis.MATCH_POINTS: Measure.MATCH_POINTS, Basis.GAME_POINTS: Measure.GAME_POINTS}


def secondary_score(sheets: Sheets, code: Code, number: int) -> Tally:
    """The whole score, as the table shows it: with byes, rests and the boards already in."""
    history, other = sheets.history, sheets.read(sheets.secondary)
    entries = []
    for round_number, record in enumerate(history.by_number[number].records, 1):
        points = other.points(record)
        if points or record.outcome not in (Outcome.PENDING, Outcome.REST):
            entries.append(Entry(round_number, record, points, record.played, 0, False))
    return Tally((MEASURES[other.basis],), ([entry.points for entry in entries],), entries)


def score_and_schedule(sheets: Sheets, code: Code, number: int) -> Tally:
    """SSSC (art. 13.4). Where its divisor would round down to 0, it is 1."""
    other = sheets.read(sheets.secondary)
    tally = buchholz(sheets, code, number)
    tally.divisor = code.divisor or max(1, sheets.win * sheets.rounds // max(1, other.win))
    tally.offset = other.scores[number]
    return tally


def board_points(history: History, records: Iterable[Record]) -> list[int]:
    """Game points on each board. The pairing-allocated bye wins them all (art. 12)."""
    rules = history.teams or TeamRules(boards=1)
    totals = [0] * rules.boards
    for record in records:
        bye = record.outcome is Outcome.ALLOCATED_BYE
        games = (Outcome.WIN,) * rules.boards if bye else record.boards
        for board, outcome in enumerate(games[: rules.boards]):
            totals[board] += rules.game_scoring.points(outcome)
    return totals


def boards(sheets: Sheets, number: int) -> list[int]:
    return board_points(sheets.history, (entry.record for entry in sheets.entries[number]))


def _weighted(points: Sequence[int]) -> Tally:
    return Tally((Measure.BOARD, Measure.GAME_POINTS), (range(1, len(points) + 1), points), None)


def board_count(sheets: Sheets, code: Code, number: int) -> Tally:
    return _weighted(boards(sheets, number))


def board_key(name: str, points: Sequence[int]) -> tuple[int, ...]:
    """What BC, TBR or BBE compares, from the points on each board. Higher is better."""
    if name == "BC":
        return (-_weighted(points).total,)
    if name == "TBR":
        return tuple(points)
    return tuple(accumulate(points[:-1]))[::-1]
