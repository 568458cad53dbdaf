"""The parts of a knockout: ties, rounds and the bracket they make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from pairing.history import History
from pairing.scoring import LOSSES, WINS, Outcome

WON = WINS | {Outcome.FORFEIT_WIN}
LOST = LOSSES | {Outcome.FORFEIT_LOSS}


class RoundKind(Enum):
    PLAY_IN = "play-in"
    NUMBERED = "numbered"
    ROUND_OF = "round-of"
    QUARTER_FINALS = "quarter-finals"
    SEMI_FINALS = "semi-finals"
    FINAL = "final"


@dataclass(frozen=True, slots=True)
class Tie:
    """One place in a round: a match, a bye, or nothing when forfeits left nobody to fill it."""

    players: tuple[int | None, int | None] = (None, None)  # None: not known yet, or no seat
    seats: int = 2
    winner: int | None = None
    settled: bool = False
    third_place: bool = False

    @property
    def bye(self) -> bool:
        """The player with the bye is the first of `players`."""
        return self.seats == 1

    @property
    def known(self) -> tuple[int, ...]:
        return tuple(player for player in self.players if player is not None)

    @property
    def loser(self) -> int | None:
        """Who was beaten. A double forfeit has no winner, and so no loser."""
        if self.winner is None:
            return None
        return next((player for player in self.known if player != self.winner), None)

    @property
    def feeds_next_round(self) -> bool:
        """Whether the next round has, or can still expect, a player from this tie."""
        return not self.third_place and (self.winner is not None or not self.settled)


@dataclass(frozen=True)
class BracketRound:
    number: int
    kind: RoundKind
    size: int  # the N of "round of N"
    ties: tuple[Tie, ...]  # from the top of the bracket down; a third-place match comes last
    paired: bool  # whether the history holds this round


@dataclass(frozen=True)
class Bracket:
    """A knockout as it stands, with the rounds still to come."""

    rounds: tuple[BracketRound, ...]
    seeded: bool
    decided: bool  # nothing is left to play, a third-place match included
    still_in: frozenset[int]  # who can still win; in the end the winner, if there is one
    places: dict[int, int]  # for those still playing, the place they are sure of


def kind_for(size: int) -> RoundKind:
    if size <= 2:
        return RoundKind.FINAL
    if size <= 4:
        return RoundKind.SEMI_FINALS
    if size <= 8:
        return RoundKind.QUARTER_FINALS
    return RoundKind.ROUND_OF if size.bit_count() == 1 else RoundKind.NUMBERED


def bye_for(player: int | None) -> Tie:
    return Tie((player, None), seats=1, winner=player, settled=player is not None)


def match_between(
    history: History, number: int, first: int | None, second: int | None, third_place: bool = False
) -> Tie:
    """The tie of these two in round `number`, with its outcome if the history has one."""
    if first is None or second is None or number > history.rounds:
        return Tie((first, second), third_place=third_place)
    outcomes = {p: history.by_number[p].records[number - 1].outcome for p in (first, second)}
    winner = next((player for player, outcome in outcomes.items() if outcome in WON), None)
    settled = winner is not None or LOST.issuperset(outcomes.values())
    return Tie((first, second), winner=winner, settled=settled, third_place=third_place)


def losing_semi_finalists(ties: Sequence[Tie]) -> list[int | None]:
    """The two who would play for third place (None until known), or nobody."""
    losers = [tie.loser for tie in ties if tie.seats == 2 and tie.feeds_next_round]
    return losers if len(losers) == 2 else []
