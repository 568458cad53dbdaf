"""A team event's matches, which a file gives only through its players' games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pairing.history import Record
from pairing.scoring import Colour, Outcome, Scoring
from pairing.trf.causes import Cause
from pairing.trf.players import TrfPlayer
from pairing.trf.report import Notice, Team
from pairing.trf.source import TrfLine, TrfSource

Lineup = tuple[int | None, ...]

FORFEIT_CODES = {
    "+-": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "-+": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    "--": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
}


@dataclass
class Side:
    """What the file says of one team in one round."""

    opponent: int
    line: TrfLine
    lineup: Lineup = ()
    colour: Colour | None = None
    forfeit: Outcome | None = None
    games: dict[int, Record] = field(default_factory=dict)  # by player, in roster order

    def by_board(self, boards: int) -> list[Record | None]:
        return [self.games.get(player or 0) for player in padded(self.lineup, boards)]


@dataclass
class Matches:
    """The sides of every match, by round and team."""

    source: TrfSource
    teams: Mapping[int, Team]
    entries: Mapping[int, TrfPlayer]
    sides: dict[tuple[int, int], Side] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._read_games()
        for line in self.source.take("300"):
            self._read_lineup(line)
        for line in self.source.take("330"):
            self._read_forfeit(line)
        for (number, team), side in self.sides.items():
            for player in self.teams[team].roster:
                if _is_game(record := self.entries[player].record(number - 1)):
                    side.games[player] = record
            if side.lineup and (missing := list(set(side.games).difference(side.lineup))):
                raise side.line.error(
                    Cause(
                        "player %(player)s has a game but is not in the line-up", player=missing[0]
                    )
                )
            side.lineup = side.lineup or tuple(side.games)

    def record(self, number: int, team: int, colours: Sequence[Colour], games: Scoring) -> Record:
        """The team's record for round `number`. `colours` are the White team's, by board."""
        ours = self.sides[number, team]
        theirs = self.sides[number, ours.opponent]
        our_games, their_games = ours.by_board(len(colours)), theirs.by_board(len(colours))
        facing = zip(our_games, padded(theirs.lineup, len(colours)), strict=True)
        if any(game and game.opponent not in (None, player) for game, player in facing):
            cause = Cause(
                "round %(round)s: team %(team)s does not face its opponents board by board",
                round=number,
                team=team,
            )
            self.source.warn(Notice.BOARDS_GUESSED, ours.line, cause)
        if theirs.colour is None and team < ours.opponent:
            theirs.colour = _match_colour(our_games, their_games, colours).other
        elif theirs.colour is None:
            theirs.colour = _match_colour(their_games, our_games, colours)
        colour = ours.colour = theirs.colour.other
        if not any(our_games) and not any(their_games):
            outcome = ours.forfeit or Outcome.PENDING
            return Record(outcome, ours.opponent, colour, (outcome,) * len(colours))
        boards, their_boards = _boards(our_games), _boards(their_games)
        outcome = ours.forfeit or _outcome(boards, their_boards, games)
        return Record(outcome, ours.opponent, colour, boards)

    def _meet(self, line: TrfLine, number: int, team: int, opponent: int) -> Side:
        if not (number and team and opponent):
            raise line.error(
                Cause("record %(record)s needs a round and two teams", record=line.code)
            )
        if team == opponent:
            raise line.error(
                Cause("round %(round)s: team %(team)s meets itself", round=number, team=team)
            )
        for one, other in ((team, opponent), (opponent, team)):
            side = self.sides.setdefault((number, line.known(one, self.teams)), Side(other, line))
            if side.opponent != other:
                cause = Cause(
                    "round %(round)s: team %(one)s meets both %(opponent)s and %(other)s",
                    round=number,
                    one=one,
                    opponent=side.opponent,
                    other=other,
                )
                raise line.error(cause)
        return self.sides[number, team]

    def _read_games(self) -> None:
        team_of = {player: team.number for team in self.teams.values() for player in team.roster}
        for player, entry in self.entries.items():
            if player not in team_of and any(map(_is_game, entry.records)):
                raise entry.line.error(
                    Cause("player %(player)s has games but is in no team", player=player)
                )
        for player, entry in self.entries.items():
            for number, record in enumerate(entry.records, 1):
                if record.opponent:
                    team, opponent = team_of[player], team_of[record.opponent]
                    side = self.sides.get((number, team))
                    if side is None or side.opponent != opponent:
                        self._meet(entry.line, number, team, opponent)

    def _read_lineup(self, line: TrfLine) -> None:
        team, opponent = (
            line.integer_at(9, 11, Cause("the team")),
            line.integer_at(13, 15, Cause("the team")),
        )
        side = self._meet(line, line.round_at(5, 7), team, opponent)
        players = line.numbers_from(17, self.entries)
        named = [player for player in players if player]
        if len(set(named).intersection(self.teams[team].roster)) < len(named):
            raise line.error(
                Cause("the line-up may name only players of team %(team)s, each once", team=team)
            )
        side.line, side.lineup = line, tuple(player or None for player in players)

    def _read_forfeit(self, line: TrfLine) -> None:
        if line.columns(5, 6) not in FORFEIT_CODES:
            raise line.error(Cause("record 330 needs +-, -+ or -- in columns 5-6"))
        number = line.round_at(8, 10)
        white, black = (
            line.integer_at(12, 14, Cause("the team")),
            line.integer_at(16, 18, Cause("the team")),
        )
        sides = self._meet(line, number, white, black), self.sides[number, black]
        outcomes = FORFEIT_CODES[line.columns(5, 6)]
        for side, colour, outcome in zip(sides, Colour, outcomes, strict=True):
            side.colour, side.forfeit = colour, outcome


def roster_order(roster: Sequence[int], games: Mapping[int, Record]) -> Lineup:
    """The line-up that a file implies when it has no record 300."""
    return tuple(player for player in roster if _is_game(games[player]))


def padded(lineup: Lineup, boards: int) -> Lineup:
    return lineup + (None,) * (boards - len(lineup))


def alternating(boards: int) -> list[Colour]:
    return [Colour.BLACK if board % 2 else Colour.WHITE for board in range(boards)]


def forfeits_all(boards: Sequence[Outcome]) -> bool:
    return set(boards) == {Outcome.FORFEIT_LOSS}


def _is_game(record: Record) -> bool:
    return record.opponent is not None or record.outcome is Outcome.FORFEIT_WIN


def _boards(games: Sequence[Record | None]) -> tuple[Outcome, ...]:
    return tuple([game.outcome if game else Outcome.FORFEIT_LOSS for game in games])


def _match_colour(
    first: Sequence[Record | None], second: Sequence[Record | None], colours: Sequence[Colour]
) -> Colour:
    """The first team's colour. Line-ups that are out of board order can make both teams look
    White, or both Black: then the one whose games all agree decides, or else the first."""
    ours = _implied(first, colours)
    if ours and ours.count(ours[0]) == len(ours):
        return ours[0]
    theirs = [colour.other for colour in _implied(second, colours)]
    if len(set(theirs)) == 1:
        return theirs[0]
    return [*ours, *theirs, Colour.WHITE][0]


def _implied(games: Sequence[Record | None], colours: Sequence[Colour]) -> list[Colour]:
    """The team's colour, as each of its games suggests it."""
    return [
        Colour.WHITE if game.colour is colour else Colour.BLACK
        for game, colour in zip(games, colours, strict=True)
        if game and game.colour
    ]


def _outcome(ours: Sequence[Outcome], theirs: Sequence[Outcome], games: Scoring) -> Outcome:
    if Outcome.PENDING in ours:
        return Outcome.PENDING
    if forfeits_all(ours):
        return Outcome.FORFEIT_LOSS
    if forfeits_all(theirs):
        return Outcome.FORFEIT_WIN
    lead = sum(map(games.points, ours)) - sum(map(games.points, theirs))
    return Outcome.WIN if lead > 0 else Outcome.LOSS if lead < 0 else Outcome.DRAW
