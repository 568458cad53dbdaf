"""Byes whose result is left blank, so that only the points column shows their value."""

from __future__ import annotations

from pairing.history import Record
from pairing.scoring import Outcome, Scoring
from pairing.trf.players import TrfPlayer


def byes_worth(
    entry: TrfPlayer, missing: int, scoring: Scoring, rounds: int
) -> dict[int, Record] | None:
    """Byes for the blank cells, by index, that add `missing` points. None if there are none.

    Half-point byes are likelier than whole ones, and early ones than late, as for a late entry.
    """
    blanks = [index for index in entry.blanks if index < rounds]
    half, whole = scoring.draw - scoring.absence, scoring.bye - scoring.absence
    for wholes in (0, 1):
        halves, rest = divmod(missing - wholes * whole, half) if half > 0 else (0, 1)
        if not rest and halves >= 0 and 0 < halves + wholes <= len(blanks):
            outcomes = [Outcome.HALF_BYE] * halves + [Outcome.ALLOCATED_BYE] * wholes
            return dict(zip(blanks, map(Record, outcomes), strict=False))
    return None
