"""Checking that rounds from a file or a link could have been those of a knockout."""

from __future__ import annotations

from enum import Enum, auto

from pairing.history import History, Record
from pairing.knockout.state import bracket
from pairing.knockout.ties import LOST, WON
from pairing.scoring import LEFT_OUT, Outcome

_Round = dict[int, Record]  # by player, without those who were left out


class Fault(Enum):
    EMPTY_ROUND = auto()
    ROUND_BEFORE_UNFINISHED = auto()
    LOSER_PLAYS_ON = auto()
    ROUND_AFTER_FINAL = auto()
    WRONG_MATCHES = auto()


def find_fault(
    history: History, *, seeded: bool, third_place: bool = False, check_byes: bool = False
) -> tuple[int, Fault] | None:
    """A round's number and what is wrong with it, or None.

    Other programs may write a bye as an absence, so byes are compared only with `check_byes`.
    """
    rounds = [
        {p.number: p.records[i] for p in history.players if p.records[i].outcome not in LEFT_OUT}
        for i in range(history.rounds)
    ]
    for number, records in enumerate(rounds, 1):
        seated = any(r.opponent or r.outcome is Outcome.ALLOCATED_BYE for r in records.values())
        if not seated and (check_byes or not seeded or _has_matches(history, number)):
            return number, Fault.EMPTY_ROUND
        is_last = number == len(rounds)
        if number > 1 and (fault := _fault_in_advancing(rounds[number - 2], records, is_last)):
            return number, fault
    due = bracket(history, seeded=seeded, third_place=third_place).rounds
    if len(rounds) > len(due):
        return len(due) + 1, Fault.ROUND_AFTER_FINAL
    for records, expected in zip(rounds, due, strict=False):
        drawn = {frozenset({n, r.opponent or n}) for n, r in records.items()}
        differences = drawn ^ {frozenset(tie.known) for tie in expected.ties if tie.seats}
        if any(check_byes or len(players) == 2 for players in differences):
            return expected.number, Fault.WRONG_MATCHES
    return None


def _has_matches(history: History, number: int) -> bool:
    """After double forfeits a round may hold only byes, which a file may give as absences."""
    rounds = bracket(history, seeded=True).rounds
    return number > len(rounds) or any(tie.seats == 2 for tie in rounds[number - 1].ties)


def _fault_in_advancing(before: _Round, records: _Round, is_last: bool) -> Fault | None:
    if any(r.opponent and r.outcome not in WON | LOST for r in before.values()):
        return Fault.ROUND_BEFORE_UNFINISHED
    advanced = {n for n, r in before.items() if r.outcome in WON | {Outcome.ALLOCATED_BYE}}
    losers = [number for number in records if number not in advanced]
    for_third_place = is_last and len(losers) == 2 and records[losers[0]].opponent == losers[1]
    return Fault.LOSER_PLAYS_ON if losers and not for_third_place else None
