"""Tie-breaks that only teams have: the other score, SSSC and the boards (art. 12 and 13)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate

from pairing.history import TeamRules
from pairing.scoring import Outcome
from pairing.tiebreaks.codes import Basis, Code
from pairing.tiebreaks.opponents import buchholz
from pairing.tiebreaks.sheets import RoundEntry, Sheets
from pairing.tiebreaks.tally import Tally
from pairing.tiebreaks.terms import Measure

MEASURES = {Basis.MATCH_POINTS: Measure.MATCH_POINTS, Basis.GAME_POINTS: Measure.GAME_POINTS}
_BOARD_RULES = {
    "BC": ("BC",),
    "TBR": ("TBR",),
    "BBE": ("BBE",),
    "EDEBT": ("BC", "TBR"),
    "EDEBB": ("BC", "BBE"),
    "EDET": ("TBR",),
    "EDEB": ("BBE",),
}


def secondary_score(sheets: Sheets, code: Code, number: int) -> Tally:
    """The whole score, as the table shows it: with byes, rests and the boards already in."""
    history, other = sheets.history, sheets.with_basis(sheets.secondary)
    entries = []
    for round_number, record in enumerate(history.by_number[number].records, 1):
        points = other.points(record)
        if points or record.outcome not in (Outcome.PENDING, Outcome.REST):
            entries.append(RoundEntry(round_number, record, points, record.played, 0, False))
    return Tally((MEASURES[other.basis],), ([entry.points for entry in entries],), entries)


def score_and_schedule(sheets: Sheets, code: Code, number: int) -> Tally:
    """SSSC (art. 13.4). Where its divisor would round down to 0, it is 1."""
    other = sheets.with_basis(sheets.secondary)
    tally = buchholz(sheets, code, number)
    highest = sheets.win * sheets.history.total_rounds
    tally.divisor = code.divisor or max(1, highest // max(1, other.win))
    tally.offset = other.scores[number]
    return tally


def boards(sheets: Sheets, entries: Iterable[RoundEntry]) -> list[int]:
    """Game points on each board. The pairing-allocated bye wins them all (art. 12)."""
    rules = sheets.history.teams or TeamRules(boards=1)
    totals = [0] * rules.boards
    for entry in entries:
        bye = entry.record.outcome is Outcome.ALLOCATED_BYE
        games = (Outcome.WIN,) * rules.boards if bye else entry.record.boards
        for board, outcome in enumerate(games[: rules.boards]):
            totals[board] += rules.game_scoring.points(outcome)
    return totals


def board_count(sheets: Sheets, code: Code, number: int) -> Tally:
    return _weighted(boards(sheets, sheets.entries[number]))


def _weighted(points: Sequence[int]) -> Tally:
    return Tally((Measure.BOARD, Measure.GAME_POINTS), (range(1, len(points) + 1), points), None)


def board_keys(name: str, points: Sequence[int]) -> list[list[int]]:
    """What a tie-break compares of the points on each board, if anything. Higher is better."""
    keys = {
        "BC": [-_weighted(points).total],
        "TBR": list(points),
        "BBE": list(accumulate(points[:-1]))[::-1],
    }
    return [keys[rule] for rule in _BOARD_RULES.get(name, ())]
