"""What a report file holds, and what can be wrong with one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum

from pairing.history import History
from pairing.scoring import Outcome

# The values of record 192 that mean our Dutch system. A file may name no system.
DUTCH_CODES = ("", "FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026")

DateOrText = date | str
"""A date; or the text as it stood, such as a year alone; or "" for none."""


class TrfError(ValueError):
    """A file that cannot be read, or a report that does not fit the format."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line


class TooLargeError(TrfError):
    """The file asks for more rounds or players than any real event has."""


class Notice(Enum):
    """The kinds of warning about a file that could be read."""

    POINTS_DIFFER = "points-differ"  # the stated points are not the sum of the results
    NOT_APPLIED = "not-applied"  # a record that changes points, which a history cannot hold
    SCORING_DEDUCED = "scoring-deduced"  # the point system comes from the points column
    RANKING_CHANGED = "ranking-changed"  # a tie-break is unknown, or was listed before points
    ODD_RESULT = "odd-result"  # a game whose two results add up to more than a win
    BOARDS_GUESSED = "boards-guessed"  # a match whose line-ups do not face each other
    BYE_GUESSED = "bye-guessed"  # a bye that the file implies, or sets before its round is paired
    GUEST_ADDED = "guest-added"  # someone played for a team whose roster does not name them
    DATE_GUESSED = "date-guessed"  # day and month could be either way round
    SKIPPED = "skipped"  # an unknown record, or a detail that could not be read


@dataclass(frozen=True, slots=True)
class TrfWarning:
    notice: Notice
    line: int
    cause: str
    players: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


@dataclass(frozen=True)
class Event:
    name: str = ""
    city: str = ""
    federation: str = ""
    start: DateOrText = ""
    end: DateOrText = ""
    round_dates: tuple[DateOrText, ...] = ()
    chief_arbiter: str = ""
    deputies: tuple[str, ...] = ()
    time_control: str = ""  # 122, in words
    time_control_code: str = ""  # 222, such as "5400+30"
    kind: str = ""  # 092, in words
    system: str = ""  # 192, such as "FIDE_DUTCH_2026"
    program: str = ""  # 182, whoever made the pairings

    @property
    def fixed_schedule(self) -> bool:
        """Whether the type of event says that the pairings were known in advance."""
        letters = "".join(filter(str.isalpha, self.system or self.kind)).upper()
        return any(word in letters for word in ("ROUNDROBIN", "SCHILLER", "SCHEVENINGEN"))


@dataclass(frozen=True, slots=True)
class Details:
    """What a report says of a player besides name, rating and games."""

    sex: str = ""  # "m", "w" or ""
    title: str = ""
    federation: str = ""
    fide_id: int | None = None
    birth: DateOrText = ""
    rank: int | None = None
    # Read, and never written:
    national_rating: int | None = None
    national_id: str = ""
    file_id: int | None = None  # the player's ID in the file, when `XXC rank` renumbers


@dataclass(frozen=True, slots=True)
class RequestedBye:
    """An absence from a round not yet paired. In a team event, `player` is a team."""

    player: int
    round_number: int
    outcome: Outcome = Outcome.ZERO_BYE


@dataclass(frozen=True)
class Team:
    number: int
    name: str
    roster: tuple[int, ...]  # players' numbers, in board order
    lineups: tuple[tuple[int | None, ...], ...] = ()  # by round, then board; () for no match
    short_name: str = ""
    rank: int | None = None


@dataclass(frozen=True)
class Report:
    """`history` holds the people and their games; a team event adds `teams` and `team_history`."""

    history: History
    event: Event = field(default_factory=Event)
    details: Mapping[int, Details] = field(default_factory=dict)
    requested_byes: tuple[RequestedBye, ...] = ()
    teams: tuple[Team, ...] = ()
    team_history: History | None = None
    warnings: tuple[TrfWarning, ...] = ()
    rounds_announced: bool = True  # False: the file gave no total, so it is the rounds found

    @property
    def entrants(self) -> History:
        """The history of whoever gets paired and ranked: the teams, or else the players."""
        return self.team_history or self.history

    def file_id(self, number: int) -> int:
        """What the file that was read calls the player with this pairing number."""
        details = self.details.get(number)
        return details.file_id if details and details.file_id else number
