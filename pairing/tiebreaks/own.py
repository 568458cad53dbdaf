"""Tie-breaks from a player's own record (art. 7)."""

from __future__ import annotations

from itertools import accumulate

from pairing.scoring import POINT, WINS, Colour, Outcome
from pairing.tiebreaks.codes import Code
from pairing.tiebreaks.sheets import Entry, Sheets
from pairing.tiebreaks.tally import Tally, given
from pairing.tiebreaks.terms import Measure

_COUNT = (Measure.COUNT,)
_WINS = tuple(WINS)  # found by identity, which is quicker than hashing an Enum


def _count(entries: list[Entry]) -> Tally:
    return Tally(_COUNT, ([1] * len(entries),), entries)


def wins(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count([entry for entry in sheets.entries[number] if entry.points >= sheets.win])


def games_won(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count([entry for entry in sheets.entries[number] if entry.record.outcome in _WINS])


def games_with_black(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count([game for game in sheets.games(number) if game.record.colour is Colour.BLACK])


def wins_with_black(sheets: Sheets, code: Code, number: int) -> Tally:
    won = (game for game in sheets.games(number) if game.record.outcome in _WINS)
    return _count([game for game in won if game.record.colour is Colour.BLACK])


def progressive_score(sheets: Sheets, code: Code, number: int) -> Tally:
    entries = sheets.entries[number]
    running = list(accumulate(entry.points for entry in entries))
    cut = range(min(code.cut_low, len(entries)))
    return Tally((Measure.RUNNING_SCORE,), (running,), entries, cut=cut)


def rounds_elected_to_play(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count(
        [
            entry
            for entry in sheets.entries[number]
            # A forfeit loss stays unplayed here even in a round robin (art. 15.2).
            if not entry.voluntary and entry.record.outcome is not Outcome.FORFEIT_LOSS
        ]
    )


def standard_points(sheets: Sheets, code: Code, number: int) -> Tally:
    entries = sheets.entries[number]
    margins = [entry.points - _par(sheets, entry) for entry in entries]
    points = [POINT if margin > 0 else 0 if margin else POINT // 2 for margin in margins]
    return Tally((Measure.STANDARD_POINTS,), (points,), entries)


def _par(sheets: Sheets, entry: Entry) -> int:
    """What the opponent scored in a game, or a draw's value for an unplayed round (art. 7.7)."""
    if not (entry.played and entry.met):
        return sheets.draw
    return sheets.points(sheets.history.by_number[entry.met].records[entry.round - 1])


def pairing_number(sheets: Sheets, code: Code, number: int) -> Tally:
    return given(number)
