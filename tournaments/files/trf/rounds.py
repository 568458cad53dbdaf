"""A report gives each player's games. These are the rounds and matches that they make."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pairing import trf
from pairing.history import Player, Record
from pairing.matches import first_side_colour
from pairing.scoring import Colour, Outcome
from tournaments.formats import Format
from tournaments.text.results import forfeit, outcomes

_Seated = tuple[int | None, Outcome]  # a starting rank, or nobody; and what they scored


@dataclass(frozen=True)
class ReportedGame:
    leg: int
    board: int
    swapped: bool
    white: _Seated
    black: _Seated


@dataclass
class ReportedMatch:
    white: int
    black: int
    table: int
    games: list[ReportedGame]


@dataclass
class ReportedRound:
    index: int  # of its first round in the report
    matches: list[ReportedMatch]
    byes: dict[int, Outcome]


def reported_rounds(report: trf.Report, system: Format) -> list[ReportedRound]:
    """In a knockout, two who meet again in the next round are playing on in the same match.

    Where the format has several games against each opponent, as many rounds make one.
    """
    history = report.entrants
    teams = {team.number: team for team in report.teams}
    scores = {p.number: [0, *accumulate(map(history.points, p.records))] for p in history.players}
    rounds: list[ReportedRound] = []
    open_matches: dict[frozenset[int], ReportedMatch] = {}
    for index in range(history.rounds):
        pairs = sorted(
            _pairs(history.players, index),
            key=lambda pair: (sorted(-scores[n][index] for n in pair), min(pair)),  # C.04.2 3.6
        )
        again = bool(pairs) and all(frozenset(pair) in open_matches for pair in pairs)
        if not (index % system.games_per_opponent or (system.has_bracket and again)):
            open_matches = {
                frozenset(pair): ReportedMatch(*pair, table, [])
                for table, pair in enumerate(pairs, 1)
            }
            rounds.append(
                ReportedRound(index, [*open_matches.values()], _byes(history.players, index))
            )
        for pair in pairs:
            match = open_matches[frozenset(pair)]
            leg = match.games[-1].leg + 1 if match.games else 1
            match.games += _games(report, teams, match, index, leg)
    return rounds


def _pairs(players: Sequence[Player], index: int) -> Iterator[tuple[int, int]]:
    for player in players:
        record = player.records[index]
        # A forfeit may be reported without colours.
        if record.opponent and (
            record.colour is Colour.WHITE if record.colour else player.number < record.opponent
        ):
            yield player.number, record.opponent


def _byes(players: Sequence[Player], index: int) -> dict[int, Outcome]:
    records = {player.number: player.records[index] for player in players}
    return {
        number: record.outcome
        for number, record in records.items()
        if not record.opponent and record.outcome is not Outcome.ZERO_BYE
    }


def _games(
    report: trf.Report, teams: Mapping[int, trf.Team], match: ReportedMatch, index: int, leg: int
) -> Iterator[ReportedGame]:
    def record(number: int | None) -> Record | None:
        return report.history.by_number[number].records[index] if number else None

    boards: Sequence[tuple[int | None, int | None]] = [(match.white, match.black)]
    if teams:
        lineups = teams[match.white].lineups[index], teams[match.black].lineups[index]
        games = {number: record(number) for lineup in lineups for number in lineup}
        if not any(map(_is_game, games.values())):
            sides = [
                report.entrants.by_number[n].records[index] for n in (match.white, match.black)
            ]
            yield from _unattended(teams[match.white], teams[match.black], sides, leg)
            return
        boards = _facing(*lineups, games)
    for board, (first, second) in enumerate(boards, 1):
        ours = record(first)
        colour = (ours and ours.colour) or first_side_colour(leg, board)
        yield _game(leg, board, colour, (first, _share(ours)), (second, _share(record(second))))


def _game(leg: int, board: int, colour: Colour, first: _Seated, second: _Seated) -> ReportedGame:
    if colour is Colour.WHITE:
        return ReportedGame(leg, board, False, first, second)
    return ReportedGame(leg, board, True, second, first)


def _is_game(record: Record | None) -> bool:
    return record is not None and bool(record.opponent or record.outcome is Outcome.FORFEIT_WIN)


def _share(record: Record | None) -> Outcome:
    """Whoever is in a line-up without a game has forfeited, like an empty board."""
    return record.outcome if record and _is_game(record) else Outcome.FORFEIT_LOSS


def _facing(
    ours: Sequence[int | None],
    theirs: Sequence[int | None],
    games: Mapping[int | None, Record | None],
) -> list[tuple[int | None, int | None]]:
    """Who met whom, board by board. The fuller line-up shows better which boards were empty."""
    if theirs.count(None) < ours.count(None):
        return [(first, second) for second, first in _facing(theirs, ours, games)]
    opponents = [game.opponent if (game := games[number]) else None for number in ours]
    unopposed = {at: n for at, n in enumerate(theirs) if n and n not in opponents}
    for at, opponent in enumerate(opponents):
        opponents[at] = opponent or unopposed.pop(at, None)
    free = sorted((at for at, n in enumerate(opponents) if not n), key=lambda at: bool(ours[at]))
    for at, number in zip(free, unopposed.values(), strict=False):
        opponents[at] = number
    return list(zip(ours, opponents, strict=True))


def _unattended(
    white: trf.Team, black: trf.Team, sides: Sequence[Record], leg: int
) -> Iterator[ReportedGame]:
    """A match that is forfeited or not begun may name no players: the rosters stand in."""
    for at in range(len(sides[0].boards)):
        first, second = (
            team.roster[at]
            if at < len(team.roster) and side.boards[at] is not Outcome.FORFEIT_LOSS
            else None
            for team, side in zip((white, black), sides, strict=True)
        )
        ours, theirs = outcomes(forfeit(white_there=bool(first), black_there=bool(second)))
        yield _game(leg, at + 1, first_side_colour(leg, at + 1), (first, ours), (second, theirs))
