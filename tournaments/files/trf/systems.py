"""How a report names the pairing system: in words (record 092) and by its code (192).

The words stay in English, for the rating officer and so that we can read them back.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from pairing import trf
from pairing.scoring import LEFT_OUT, Outcome
from tournaments.event import Phase
from tournaments.formats import FORMATS
from tournaments.models import Round

PROGRAM = "ChessHost"

_DEPARTURES: Mapping[str, str] = {
    Round.Departure.CLUB_SYSTEM: "paired by the club system",
    Round.Departure.BY_HAND: "paired by hand",
}


def departures(phase: Phase) -> dict[int, str]:
    """The rounds that FIDE's system did not pair as they stand, and what did."""
    found = {}
    for sheet in phase.published if phase.format.records_departures else ():
        # A requested bye, such as a late entry's half point, is no part of the pairing.
        seats = (s for s in sheet.seats if s.match_id or Outcome(s.kind) not in LEFT_OUT)
        by_hand = any(t.match.manual for t in sheet.tables) or any(s.manual for s in seats)
        if how := sheet.round.departure or (Round.Departure.BY_HAND if by_hand else ""):
            found[sheet.index] = how
    return found


def in_words(phase: Phase) -> str:
    who = "Team" if phase.event.tournament.for_teams else "Individual"
    named = ", ".join(f"round {n} {_DEPARTURES[how]}" for n, how in departures(phase).items())
    words = f"{who}: {phase.format.trf_words(phase.stage)}"
    return f"{words}; departures: {named}" if named else words


def in_code(phase: Phase) -> str:
    return phase.format.trf_code(phase.stage, teams=phase.event.tournament.for_teams)


def named_system(event: trf.Event) -> str | None:
    """The key of the format that the file names, or None if we do not have it."""
    formats = {key: f for key, f in FORMATS.items() if f.has_schedule == event.fixed_schedule}
    if named := [key for key, each in formats.items() if each.trf_names.words in event.kind]:
        return max(named, key=lambda key: len(formats[key].trf_names.words))
    return next((key for key, each in formats.items() if each.reads_trf_code(event.system)), None)


def named_departures(event: trf.Event) -> dict[int, str]:
    return {
        int(number): how
        for how, words in _DEPARTURES.items()
        for number in re.findall(rf"round ([0-9]{{1,3}}) {words}", event.kind)
    }
