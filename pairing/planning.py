"""What an event will take, before it starts: rounds, games, byes and time."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum

from pairing.round_robin import rounds_in_a_cycle

_MOVES = 60  # the length of game by which FIDE classes time controls
_LONGEST_BULLET = 5  # minutes for those moves; FIDE has no bullet, and calls it all blitz
_CHANGEOVER = 5  # minutes to enter results, pair and sit down again


class Category(Enum):
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    CLASSIC = "classic"


class SwissWarning(Enum):
    ROUND_ROBIN_FITS = "round-robin-fits"  # everyone would meet nearly everyone anyway
    MORE_ROUNDS_THAN_OPPONENTS = "more-rounds-than-opponents"  # rematches cannot be avoided


@dataclass(frozen=True)
class Plan:
    rounds: int
    games: int
    byes: int  # rests too
    legs: int = 1  # games played one after another in each round

    def minutes(self, minutes: float, increment: float = 0) -> int:
        """A rough duration: each round waits for a game that uses up both clocks."""
        playing = self.rounds * self.legs * 2 * _thinking_time(minutes, increment)
        return math.ceil(playing + max(self.rounds - 1, 0) * _CHANGEOVER)


def _thinking_time(minutes: float, increment: float) -> float:
    return minutes + increment * _MOVES / 60


def time_category(minutes: float, increment: float = 0) -> Category:
    """The category of `minutes` each plus `increment` seconds a move."""
    total = _thinking_time(minutes, increment)
    if minutes < 3 and total <= _LONGEST_BULLET:
        return Category.BULLET
    if total <= 10:
        return Category.BLITZ
    return Category.RAPID if total < 60 else Category.CLASSIC


def suggested_rounds(players: int) -> int:
    """Enough rounds to leave at most one player with a perfect score."""
    return (max(players, 2) - 1).bit_length()


def plan_swiss(players: int, rounds: int) -> Plan:
    if players < 2:
        return Plan(0, 0, 0)
    return Plan(rounds, games=rounds * (players // 2), byes=rounds * (players % 2))


def plan_round_robin(players: int, cycles: int = 1) -> Plan:
    return plan_swiss(players, cycles * rounds_in_a_cycle(players))


def plan_knockout(
    players: int, seeded: bool = True, legs: int = 1, third_place: bool = False
) -> Plan:
    if players < 2:
        return Plan(0, 0, 0)
    rounds = suggested_rounds(players)
    if seeded:
        byes = 2**rounds - players
        four_semi_finalists = players >= 4
    else:
        fields = [math.ceil(players / 2**played) for played in range(rounds)]
        byes = sum(field % 2 for field in fields)
        four_semi_finalists = 4 in fields
    matches = players - 1 + (third_place and four_semi_finalists)
    return Plan(rounds, matches * legs, byes, legs)


def swiss_warnings(players: int, rounds: int) -> tuple[SwissWarning, ...]:
    """An odd field has room for one round more than it has opponents: the bye."""
    warnings = []
    if players >= 3 and rounds >= players - 2:
        warnings.append(SwissWarning.ROUND_ROBIN_FITS)
    if players >= 2 and rounds > rounds_in_a_cycle(players):
        warnings.append(SwissWarning.MORE_ROUNDS_THAN_OPPONENTS)
    return tuple(warnings)
