"""How a report names the pairing system: in words (record 092) and by its code (192).

The words stay in English, for the rating officer and so that we can read them back.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from pairing import trf
from tournaments.event import Phase
from tournaments.formats import FORMATS
from tournaments.models import Round, Stage

PROGRAM = "ChessHost"

# For each format: its words, its code for individuals, and its code for teams.
SYSTEMS = {
    "club-dutch": ("Swiss System (club Dutch)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS"),
    "monrad": ("Swiss System (Monrad)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS"),
    "dutch": ("Swiss System (FIDE Dutch)", "FIDE_DUTCH_2026", "CUSTOM_TEAM_SWISS"),
    "round-robin": ("Round Robin", "BERGER_ROUNDROBIN", "BERGER_TEAM_ROUNDROBIN"),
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
    if phase.format.fixed_schedule and phase.stage.cycles > 1:
        words += f", {phase.stage.cycles} cycles"
    if phase.format.eliminates:
        words += f", matches of {phase.stage.legs}"
        words += _THIRD_PLACE if phase.stage.third_place else ""
    return f"{words}; departures: {named}" if named else words


def in_code(phase: Phase) -> str:
    stage, for_teams = phase.stage, phase.event.tournament.for_teams
    _words, individuals, teams = SYSTEMS[stage.system]
    code = teams if for_teams else individuals
    if phase.format.fixed_schedule and stage.cycles > 1:
        return _with_cycles(code, stage)
    return f"{code}_BAKU" if stage.baku and not for_teams and phase.format.fide_rules else code


def _with_cycles(code: str, stage: Stage) -> str:
    """FIDE's double round robin exchanges two rounds before the second cycle. Berger's does not."""
    if stage.cycles == 2:
        code = code.replace("ROUNDROBIN", "DOUBLEROUNDROBIN")
        return code if stage.plain_order else code.replace("BERGER", "FIDE")
    return f"{code}_G{stage.cycles}" if stage.plain_order else code.replace("BERGER", "CUSTOM")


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
    if times := re.search("_G([1-9])$", event.system) or re.search(", ([1-9]) cycles", event.kind):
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
