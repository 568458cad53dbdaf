"""Tie-breaks from a player's own record (art. 7).

On game points, a team's counts are of the games on its boards, not of its matches.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from operator import attrgetter

from pairing.history import Record
from pairing.scoring import POINT, WINS, Colour
from pairing.tiebreaks.codes import Basis, Code
from pairing.tiebreaks.sheets import VOLUNTARY, RoundEntry, Sheets
from pairing.tiebreaks.tally import Tally, given
from pairing.tiebreaks.terms import Measure

_COUNT = (Measure.COUNT,)
_WINS = tuple(WINS)  # found by identity, which is quicker than hashing an Enum


def _count(sheets: Sheets, number: int, counts: Callable[[Record], bool]) -> Tally:
    entries = sheets.entries[number]
    if sheets.basis is Basis.MATCH_POINTS:
        entries = [entry for entry in entries if counts(entry.record)]
        return Tally(_COUNT, ([1] * len(entries),), entries)
    found = [(entry, sum(map(counts, entry.record.games))) for entry in entries]
    return Tally(_COUNT, ([n for _, n in found if n],), [entry for entry, n in found if n])


def wins(sheets: Sheets, code: Code, number: int) -> Tally:
    scoring = sheets.scoring
    return _count(sheets, number, lambda game: scoring.points(game.outcome) >= scoring.win)


def games_won(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count(sheets, number, lambda game: game.outcome in _WINS)


def games_with_black(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count(sheets, number, lambda game: game.played and game.colour is Colour.BLACK)


def wins_with_black(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count(sheets, number, lambda g: g.outcome in _WINS and g.colour is Colour.BLACK)


def rounds_elected_to_play(sheets: Sheets, code: Code, number: int) -> Tally:
    return _count(sheets, number, lambda game: game.outcome not in VOLUNTARY)


def progressive_score(sheets: Sheets, code: Code, number: int) -> Tally:
    """Art. 7.5 takes the score after every round, a round robin's rest too."""
    entries = sorted(sheets.entries[number] + sheets.rests[number], key=attrgetter("round"))
    running = list(accumulate(entry.points for entry in entries))
    cut = range(min(code.cut_low, len(entries)))
    return Tally((Measure.RUNNING_SCORE,), (running,), entries, cut=cut)


def standard_points(sheets: Sheets, code: Code, number: int) -> Tally:
    entries = sheets.entries[number]
    points = [_standard_points(sheets, entry) for entry in entries]
    return Tally((Measure.STANDARD_POINTS,), (points,), entries)


def _standard_points(sheets: Sheets, entry: RoundEntry) -> int:
    """Art. 7.7: a game is measured against the opponent's points, anything else against a draw."""
    scoring, own = sheets.scoring, entry.record
    theirs = sheets.history.by_number[entry.met].records[entry.round - 1] if entry.met else own
    games = [(own, theirs)]
    if sheets.basis is Basis.GAME_POINTS:
        games = list(zip(own.games, theirs.games, strict=False))
    total = 0
    for game, other in games:
        par = scoring.points(other.outcome) if game.played else scoring.draw
        margin = scoring.points(game.outcome) - par
        total += POINT if margin > 0 else 0 if margin else POINT // 2
    return total


def pairing_number(sheets: Sheets, code: Code, number: int) -> Tally:
    return given(number)
