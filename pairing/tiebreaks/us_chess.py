"""US Chess rule 34E, which has its own treatment of unplayed rounds."""

from __future__ import annotations

from pairing.tiebreaks.codes import Code
from pairing.tiebreaks.own import progressive_score
from pairing.tiebreaks.sheets import Sheets
from pairing.tiebreaks.tally import Tally, extremes
from pairing.tiebreaks.terms import Measure

_LONG_EVENT_ROUNDS = 9  # from this many rounds on, Modified Median drops two scores, not one


def _adjusted_score(sheets: Sheets, number: int) -> int:
    """Every unplayed round is a draw."""
    unplayed = (entry for entry in sheets.entries[number] if not entry.played)
    return sheets.scores[number] + sum(sheets.draw - entry.points for entry in unplayed)


def solkoff(sheets: Sheets, code: Code, number: int) -> Tally:
    sheet = sheets.entries[number]
    scores = [sheets.memoised(_adjusted_score, e.met) if e.played and e.met else 0 for e in sheet]
    return Tally((Measure.OPPONENT_SCORE,), (scores,), sheet, real_scores=sheets.scores)


def modified_median(sheets: Sheets, code: Code, number: int) -> Tally:
    tally = solkoff(sheets, code, number)
    entries = sheets.entries[number]
    margin = sum(2 * entry.points - sheets.win for entry in entries)
    count = 2 if len(entries) >= _LONG_EVENT_ROUNDS else 1
    tally.cut = extremes(tally.amounts, count if margin >= 0 else 0, count if margin <= 0 else 0)
    return tally


def _cumulative(sheets: Sheets, number: int) -> Tally:
    tally = progressive_score(sheets, Code("PS"), number)
    tally.offset = -sum(entry.points for entry in tally.entries or () if not entry.played)
    return tally


def cumulative(sheets: Sheets, code: Code, number: int) -> Tally:
    return sheets.memoised(_cumulative, number)


def cumulative_of_opposition(sheets: Sheets, code: Code, number: int) -> Tally:
    games = sheets.games(number)
    tallies = (sheets.memoised(_cumulative, game.met) for game in games)
    return Tally((Measure.OPPONENT_CUMULATIVE,), ([t.total + t.offset for t in tallies],), games)
