"""Tie-breaks from the opponents' results (art. 8, 9 and 13.2), with unplayed rounds (art. 16)."""

from __future__ import annotations

from collections.abc import Sequence

from pairing.scoring import POINT
from pairing.tiebreaks.codes import Basis, Code
from pairing.tiebreaks.sheets import RoundEntry, Sheets
from pairing.tiebreaks.tally import Tally
from pairing.tiebreaks.terms import Combine, Measure

_SCORES = (Measure.OPPONENT_SCORE,)
_PRODUCTS = (Measure.OPPONENT_SCORE, Measure.POINTS)
_OPPONENTS = {"M": Measure.OPPONENT_MATCH_POINTS, "G": Measure.OPPONENT_GAME_POINTS}
_OWN = {"M": Measure.MATCH_POINTS, "G": Measure.GAME_POINTS}
_BASES = {"M": Basis.MATCH_POINTS, "G": Basis.GAME_POINTS}


def _opponent_scores(sheets: Sheets, number: int) -> tuple[list[RoundEntry], list[int]]:
    """A player's rounds, and the score of the opponent or the dummy in each."""
    entries, adjusted = sheets.entries[number], sheets.adjusted
    if sheets.history.fixed_schedule:
        entries = [entry for entry in entries if entry.met]
    return entries, [adjusted[e.met] if e.met else _dummy_score(sheets, number, e) for e in entries]


def _dummy_score(sheets: Sheets, number: int, entry: RoundEntry) -> int:
    """Art. 16.4: the player's own score, capped."""
    opponent = entry.record.opponent
    cap = sheets.adjusted[opponent] if opponent else sheets.draw * sheets.rounds
    return min(sheets.scores[number], cap)


def _with_cuts(tally: Tally, entries: Sequence[RoundEntry], code: Code) -> Tally:
    """Art. 14 cuts by the opponent's score; art. 16.5 makes voluntary absences go first."""
    if not code.cut_low:
        return tally
    amounts, scores = tally.amounts, tally.columns[0]
    rows = sorted(range(len(entries)), key=amounts.__getitem__)
    rows.sort(key=scores.__getitem__)  # among equal opponents the lower product stays first
    absences = sorted([row for row in rows if entries[row].voluntary], key=amounts.__getitem__)
    cut = []
    for _ in range(min(code.cut_low, len(rows))):
        row = absences[0] if absences and amounts[absences[0]] >= amounts[rows[0]] else rows[0]
        rows.remove(row)
        if row in absences:
            absences.remove(row)
        cut.append(row)
    tally.cut = cut + rows[::-1][: code.cut_high]
    return tally


def buchholz(sheets: Sheets, code: Code, number: int) -> Tally:
    if code.fore:
        sheets = sheets.fore
    entries, scores = sheets.memoised(_opponent_scores, number)
    return _with_cuts(Tally(_SCORES, (scores,), entries, real_scores=sheets.scores), entries, code)


def fore_buchholz(sheets: Sheets, code: Code, number: int) -> Tally:
    return buchholz(sheets.fore, code, number)


def average_buchholz(sheets: Sheets, code: Code, number: int) -> Tally:
    games, source = sheets.games(number), sheets.fore if code.fore else sheets
    totals = [sum(source.memoised(_opponent_scores, game.met)[1]) for game in games]
    return Tally((Measure.OPPONENT_BUCHHOLZ,), (totals,), games, Combine.MEAN)


def sonneborn_berger(sheets: Sheets, code: Code, number: int) -> Tally:
    entries, scores = sheets.memoised(_opponent_scores, number)
    points = [entry.points for entry in entries]
    tally = Tally(_PRODUCTS, (scores, points), entries, real_scores=sheets.scores)
    return _with_cuts(tally, entries, code)


def extended_sonneborn_berger(sheets: Sheets, code: Code, number: int) -> Tally:
    """In a name such as EMGSB, M is the opponent's score and G what was scored against them."""
    theirs, ours = code.name[1], code.name[2]
    opponents = sheets.with_basis(_BASES[theirs])
    entries, scores = opponents.memoised(_opponent_scores, number)
    points = [
        entry.points
        for entry in sheets.with_basis(_BASES[ours]).memoised(_opponent_scores, number)[0]
    ]
    measures = (_OPPONENTS[theirs], _OWN[ours])
    tally = Tally(measures, (scores, points), entries, real_scores=opponents.scores)
    return _with_cuts(tally, entries, code)


def koya(sheets: Sheets, code: Code, number: int) -> Tally:
    entries = [
        entry
        for entry in sheets.entries[number]
        if entry.record.opponent
        and sheets.memoised(_plus_score, entry.record.opponent) >= code.limit * POINT
    ]
    return Tally((Measure.POINTS,), ([entry.points for entry in entries],), entries)


def _plus_score(sheets: Sheets, number: int) -> int:
    """Twice the points scored above 50% so far. Rests are left out."""
    return sum(2 * entry.points - sheets.win for entry in sheets.entries[number])
