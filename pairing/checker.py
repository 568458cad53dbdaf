"""Pair a tournament's rounds again, and see where the record departs from the system."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pairing.errors import NoLegalPairingError, TooFewPlayersError
from pairing.history import History
from pairing.pairs import Pairing
from pairing.scoring import Colour, Outcome

System = Callable[[History], Pairing]
Board = tuple[int, int]
"""White and Black; a bye is the player and 0."""


@dataclass(frozen=True)
class Verdict:
    """The system's boards; then those that only the system has, and only the record has."""

    boards: tuple[Board, ...] = ()
    expected: tuple[Board, ...] = ()
    recorded: tuple[Board, ...] = ()
    possible: bool = True

    @property
    def agrees(self) -> bool:
        return self.possible and not (self.expected or self.recorded)


def boards(pairing: Pairing) -> list[Board]:
    return [(p.white, p.black) for p in pairing.pairs] + [(bye.player, 0) for bye in pairing.byes]


def check_round(history: History, number: int, pair: System) -> Verdict:
    """Colours count, where the record has them. The order of the boards does not."""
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
        return Verdict(possible=False)
    except TooFewPlayersError:
        return Verdict()  # there was no choice to make
    made, found = set(expected), set(recorded)
    agreed = (made & found) | {b for b in colourless if made & {b, b[::-1]}}
    agreed |= {board[::-1] for board in agreed & colourless}
    return Verdict(
        tuple(expected),
        tuple(board for board in expected if board not in agreed),
        tuple(board for board in recorded if board not in agreed),
    )
