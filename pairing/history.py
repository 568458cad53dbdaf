"""A tournament so far: everything a pairing system or a tie-break may read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from pairing.pairs import Pairing
from pairing.scoring import LEFT_OUT, PLAYED, Colour, Outcome, Scoring


@dataclass(frozen=True, slots=True)
class Record:
    """One round of one player. For a team or a knockout, `outcome` is that of the match."""

    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None
    # A team's games from board 1 down, or the games of a double round in order. Byes have them too.
    boards: tuple[Outcome, ...] = ()

    @property
    def played(self) -> bool:
        """Only a played game is a meeting and has a colour (C.04.2 art. 3.4, 3.5)."""
        return self.outcome in PLAYED

    @property
    def games(self) -> list[Record]:
        """One for each of `boards`. The first has the record's colour, and the rest alternate."""
        colours = (self.colour, self.colour and self.colour.other)
        games = [Record(game, self.opponent, colours[b % 2]) for b, game in enumerate(self.boards)]
        return games or [self]


@dataclass(frozen=True, slots=True)
class Player:
    """Whoever gets paired: a person, or a team."""

    number: int  # the pairing number; 1 is the top seed, and there may be gaps
    name: str = ""
    rating: int | None = None
    records: tuple[Record, ...] = ()
    virtual_points: tuple[int, ...] = ()  # acceleration, from round 1; none after its end


@dataclass(frozen=True)
class Forbidden:
    """No two of these players may meet in the rounds given."""

    players: frozenset[int]
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


class ColourType(Enum):
    """When a team has a colour preference (C.04.6 art. 1.7)."""

    A = "a"
    B = "b"
    NONE = "none"


class TeamSwissRules(NamedTuple):
    """What an event chooses in FIDE's Swiss Team Pairing System."""

    colours: ColourType = ColourType.A
    second_score: bool = True  # whether it helps to decide colours (art. 4.2.2)
    game_points_first: bool | None = None  # None: pair by the score that ranks


@dataclass(frozen=True)
class TeamRules:
    """How a team event is scored. Its match points are the history's `scoring`."""

    boards: int
    game_scoring: Scoring = field(default_factory=Scoring)
    game_points_first: bool = False
    # Not in the repr, from which the fingerprints of other systems' stored drafts were made.
    swiss: TeamSwissRules | None = field(default=None, repr=False)


@dataclass(frozen=True)
class History:
    """Players in pairing-number order, each with one record for every round paired."""

    players: tuple[Player, ...]
    total_rounds: int
    scoring: Scoring = field(default_factory=Scoring)
    initial_colour: Colour = Colour.WHITE
    absent: frozenset[int] = frozenset()  # left out of the round to be paired
    forbidden: tuple[Forbidden, ...] = ()
    tiebreaks: tuple[str, ...] = ()  # codes such as "BH/C1", applied after points
    fixed_schedule: bool = False  # a round robin: C.07 art. 15.2 applies, not art. 16
    teams: TeamRules | None = None
    # An individual's games in a round, which all score. Not in `repr`, which stored drafts hash.
    legs: int = field(default=1, repr=False)

    def __post_init__(self) -> None:
        numbers = [player.number for player in self.players]
        if numbers != sorted(set(numbers)) or (numbers and numbers[0] < 1):
            raise ValueError("pairing numbers must be positive, distinct and ascending")
        if len({len(player.records) for player in self.players}) > 1:
            raise ValueError("every player needs one record for every round")

    @property
    def rounds(self) -> int:
        """How many rounds have been paired."""
        return len(self.players[0].records) if self.players else 0

    @property
    def present(self) -> tuple[Player, ...]:
        """The players to be paired in the next round."""
        return tuple(player for player in self.players if player.number not in self.absent)

    @cached_property
    def by_number(self) -> Mapping[int, Player]:
        return {player.number: player for player in self.players}

    def unpaired(self, outcome: Outcome) -> Record:
        """A round without an opponent. A team has the same outcome on every board."""
        return Record(outcome, boards=(outcome,) * self.boards)

    @property
    def boards(self) -> int:
        """How many `boards` a record has: none where a round is one game."""
        if self.teams:
            return self.teams.boards
        return self.legs if self.legs > 1 else 0

    def game_points(self, record: Record) -> int:
        scoring = self.teams.game_scoring if self.teams else self.scoring
        return sum(map(scoring.points, record.boards or (record.outcome,)))

    def points(self, record: Record) -> int:
        """What a round adds to the score that ranks and pairs."""
        if self.legs > 1 or (self.teams and self.teams.game_points_first):
            return self.game_points(record)
        return self.scoring.points(record.outcome)

    def score(self, player: Player) -> int:
        return sum(map(self.points, player.records))

    def with_round(self, pairing: Pairing, results: Iterable[Iterable[Outcome | str]]) -> History:
        """The history with one more round.

        A pair's result is White's outcome, then Black's: "10", "==" or "-+".

        Whoever has neither a game nor a bye in `pairing` scores as absent.
        """
        records = {bye.player: self.unpaired(bye.outcome) for bye in pairing.byes}
        for pair, result in zip(pairing.pairs, results, strict=True):
            white, black = map(Outcome, result)
            records[pair.white] = Record(white, pair.black, Colour.WHITE)
            records[pair.black] = Record(black, pair.white, Colour.BLACK)
        away = self.unpaired(Outcome.ZERO_BYE)
        players = (
            replace(p, records=(*p.records, records.get(p.number, away))) for p in self.players
        )
        return replace(self, players=tuple(players), absent=frozenset())

    def after(self, round_number: int) -> History:
        """The position as it stood when the round after `round_number` was to be paired."""
        if round_number >= self.rounds:
            return self
        return replace(
            self,
            players=tuple(replace(p, records=p.records[:round_number]) for p in self.players),
            absent=frozenset(
                p.number for p in self.players if p.records[round_number].outcome in LEFT_OUT
            ),
        )
