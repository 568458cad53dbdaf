"""How a report names the pairing system: in words (record 092) and by its code (192).

The words stay in English, for the rating officer and so that we can read them back.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from pairing import trf
from tournaments.event import Phase
from tournaments.formats import FORMATS
from tournaments.models import Round

PROGRAM = "ChessHost"

# For each format: its words, its code for individuals, and its code for teams.
SYSTEMS = {
    "club-dutch": ("Swiss System (club Dutch)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS"),
    "monrad": ("Swiss System (Monrad)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS"),
    "dutch": ("Swiss System (FIDE Dutch)", "FIDE_DUTCH_2026", "CUSTOM_TEAM_SWISS"),
    "round-robin": ("Round Robin", "BERGER_{}ROUNDROBIN", "BERGER_TEAM_{}ROUNDROBIN"),
    "knockout": ("Knockout (seeded)", "CUSTOM_KNOCKOUT", "CUSTOM_TEAM_KNOCKOUT"),
    "random-knockout": ("Knockout (random)", "CUSTOM_KNOCKOUT", "CUSTOM_TEAM_KNOCKOUT"),
}
_DEPARTURES: Mapping[str, str] = {
    Round.Departure.CLUB_SYSTEM: "paired by the club system",
    Round.Departure.BY_HAND: "paired by hand",
}
_THIRD_PLACE = ", with a match for third place"
_DUTCH_CODES = ("", "FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026")


def departures(phase: Phase) -> dict[int, str]:
    """The rounds that FIDE's system did not pair as they stand, and what did."""
    found = {}
    for sheet in phase.published if phase.format.fide_rules else ():
        by_hand = any(t.match.manual for t in sheet.tables) or any(s.manual for s in sheet.seats)
        if how := sheet.round.departure or (Round.Departure.BY_HAND if by_hand else ""):
            found[sheet.index] = how
    return found


def in_words(phase: Phase) -> str:
    who = "Team" if phase.event.tournament.for_teams else "Individual"
    named = ", ".join(f"round {n} {_DEPARTURES[how]}" for n, how in departures(phase).items())
    words = f"{who}: {SYSTEMS[phase.stage.system][0]}"
    if phase.format.eliminates:
        words += f", matches of {phase.stage.legs}"
        words += _THIRD_PLACE if phase.stage.third_place else ""
    return f"{words}; departures: {named}" if named else words


def in_code(phase: Phase) -> str:
    stage, for_teams = phase.stage, phase.event.tournament.for_teams
    _words, individuals, teams = SYSTEMS[stage.system]
    code = (teams if for_teams else individuals).format("DOUBLE" if stage.cycles == 2 else "")
    if phase.format.fixed_schedule and stage.cycles > 2:
        return f"{code}_G{stage.cycles}"
    return f"{code}_BAKU" if stage.baku and not for_teams and phase.format.fide_rules else code


def named_system(event: trf.Event, *, teams: bool) -> str | None:
    """The format that the file names, or None if it names one that we do not have."""
    if event.fixed_schedule:
        return "round-robin"
    for key, (words, *_codes) in SYSTEMS.items():
        if words in event.kind and not FORMATS[key].fixed_schedule:
            return key
    if "KNOCKOUT" in event.system:
        return "knockout"
    if event.system.removesuffix("_BAKU") in _DUTCH_CODES:
        return "club-dutch" if teams else "dutch"
    return None


def named_cycles(event: trf.Event) -> int:
    if times := re.search(r"_G([1-9])$", event.system):
        return int(times[1])
    return 2 if "DOUBLE" in (event.system or event.kind.upper()) else 1


def named_knockout(event: trf.Event) -> tuple[int, bool] | None:
    """The games in a match, and whether third place is played for."""
    legs = re.search(r", matches of ([1-6])\b", event.kind)
    return (int(legs[1]), _THIRD_PLACE in event.kind) if legs else None


def named_departures(event: trf.Event) -> dict[int, str]:
    return {
        int(number): how
        for how, words in _DEPARTURES.items()
        for number in re.findall(rf"round ([0-9]{{1,3}}) {words}", event.kind)
    }
