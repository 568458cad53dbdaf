"""A generator's whole state, which is stored in its link and nowhere else."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from random import Random

from pairing.berger import berger_schedule
from pairing.history import History, Player, Record
from pairing.pairs import Pairing
from pairing.scoring import Colour, Outcome

MAX_ROUNDS = 99
MAX_CYCLES = 6


class System(StrEnum):
    """The values are written in links, and are keys of `tournaments.formats.FORMATS`."""

    ROUND_ROBIN = "round-robin"
    DUTCH = "club-dutch"
    MONRAD = "monrad"
    KNOCKOUT = "knockout"

    @property
    def tool(self) -> str:
        """The name of the page that shows such a draw."""
        return {System.ROUND_ROBIN: "round-robin", System.KNOCKOUT: "bracket"}.get(self, "swiss")

    @property
    def field_sizes(self) -> range:
        fewest, most = {System.ROUND_ROBIN: (3, 40), System.KNOCKOUT: (2, 128)}.get(self, (2, 100))
        return range(fewest, most + 1)


class Result(StrEnum):
    """The values are written in links."""

    WHITE_WINS = "1"
    DRAWN = "="
    BLACK_WINS = "0"
    WHITE_WINS_BY_FORFEIT = "+"
    BLACK_WINS_BY_FORFEIT = "-"
    DOUBLE_FORFEIT = "x"
    PENDING = "?"


_OUTCOMES = {
    Result.WHITE_WINS: (Outcome.WIN, Outcome.LOSS),
    Result.DRAWN: (Outcome.DRAW, Outcome.DRAW),
    Result.BLACK_WINS: (Outcome.LOSS, Outcome.WIN),
    Result.WHITE_WINS_BY_FORFEIT: (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Result.BLACK_WINS_BY_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Result.DOUBLE_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    Result.PENDING: (Outcome.PENDING, Outcome.PENDING),
}


@dataclass(frozen=True, slots=True)
class Game:
    white: int
    black: int
    result: Result = Result.PENDING

    @property
    def players(self) -> frozenset[int]:
        return frozenset({self.white, self.black})

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        return _OUTCOMES[self.result]

    @property
    def is_open(self) -> bool:
        return self.result is Result.PENDING


@dataclass(frozen=True)
class Round:
    """One round. A player with neither a game nor a bye was absent."""

    games: tuple[Game, ...]
    byes: tuple[int, ...] = ()

    @classmethod
    def of(cls, pairing: Pairing) -> Round:
        games = tuple(Game(pair.white, pair.black) for pair in pairing.pairs)
        return cls(games, tuple(bye.player for bye in pairing.byes))

    @property
    def open_boards(self) -> list[int]:
        return [board for board, game in enumerate(self.games, 1) if game.is_open]

    @property
    def has_results(self) -> bool:
        return not all(game.is_open for game in self.games)

    def records(self, bye: Outcome) -> dict[int, Record]:
        records = dict.fromkeys(self.byes, Record(bye))
        for game in self.games:
            records[game.white] = Record(game.outcomes[0], game.black, Colour.WHITE)
            records[game.black] = Record(game.outcomes[1], game.white, Colour.BLACK)
        return records


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    rating: int | None = None


@dataclass(frozen=True)
class Draw:
    system: System
    entrants: tuple[Entrant, ...]  # in order of their numbers, from 1
    title: str = ""
    length: int = 1  # a round robin's cycles, or the rounds planned for a Swiss
    third_place: bool = False
    absent: frozenset[int] = frozenset()  # sitting out the next round of a Swiss
    paired: tuple[Round, ...] = ()  # none for a round robin: its numbers fix every round

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        if self.system is System.ROUND_ROBIN:
            return tuple(map(Round.of, berger_schedule(len(self.entrants), self.length)))
        return self.paired

    @cached_property
    def names(self) -> Mapping[int, str]:
        return {number: entrant.name for number, entrant in enumerate(self.entrants, 1)}

    @property
    def has_results(self) -> bool:
        return any(each.has_results for each in self.paired)

    @cached_property
    def history(self) -> History:
        round_robin = self.system is System.ROUND_ROBIN
        bye = Outcome.REST if round_robin else Outcome.ALLOCATED_BYE
        rounds = [each.records(bye) for each in self.rounds]
        away = Record(Outcome.ZERO_BYE)
        players = tuple(
            Player(number, e.name, e.rating, tuple(each.get(number, away) for each in rounds))
            for number, e in enumerate(self.entrants, 1)
        )
        total = max(self.length, len(rounds))
        return History(players, total, absent=self.absent, fixed_schedule=round_robin)

    def with_round(self, number: int, changed: Round) -> Draw:
        """With round `number` replaced, or added if it is the next."""
        return replace(self, paired=(*self.paired[: number - 1], changed, *self.paired[number:]))

    def shuffled(self, rng: Random) -> Draw:
        """The same players under new numbers, with nothing paired."""
        entrants = tuple(rng.sample(self.entrants, len(self.entrants)))
        return replace(self, entrants=entrants, absent=frozenset(), paired=())
