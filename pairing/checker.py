"""Pair a tournament's rounds again, and find where the recorded pairings differ."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pairing.errors import NoLegalPairingError, TooFewPlayersError
from pairing.history import History
from pairing.pairs import Pairing
from pairing.scoring import Colour, Outcome

System = Callable[[History], Pairing]
Board = tuple[int, int]
"""White and Black; a bye is the player and 0."""


class RoundCheck(NamedTuple):
    """`boards` is the system's pairing.

    `expected` holds the boards that only the system has, and `recorded` those that only the history
    has.
    """

    boards: tuple[Board, ...] = ()
    expected: tuple[Board, ...] = ()
    recorded: tuple[Board, ...] = ()
    possible: bool = True

    @property
    def agrees(self) -> bool:
        return self.possible and not (self.expected or self.recorded)


def boards(pairing: Pairing) -> list[Board]:
    return [(p.white, p.black) for p in pairing.pairs] + [(bye.player, 0) for bye in pairing.byes]


def check_round(history: History, number: int, pair: System) -> RoundCheck:
    """Check one round. Colours are compared where recorded; board order is not."""
    recorded: list[Board] = []
    colourless: set[Board] = set()
    for player in history.players:
        record = player.records[number - 1]
        if record.outcome is Outcome.ALLOCATED_BYE:
            recorded.append((player.number, 0))
        elif record.opponent and record.colour is not Colour.BLACK:
            if (record.opponent, player.number) not in colourless:
                recorded.append((player.number, record.opponent))
            if record.colour is None:
                colourless.add((player.number, record.opponent))
    try:
        expected = boards(pair(history.after(number - 1)))
    except NoLegalPairingError:
        return RoundCheck(possible=False)
    except TooFewPlayersError:
        return RoundCheck()  # there was no choice to make
    made, found = set(expected), set(recorded)
    agreed = (made & found) | {b for b in colourless if made & {b, b[::-1]}}
    agreed |= {board[::-1] for board in agreed & colourless}
    return RoundCheck(
        tuple(expected),
        tuple(board for board in expected if board not in agreed),
        tuple(board for board in recorded if board not in agreed),
    )
