"""Tables for prize-giving: a category's standings, the clubs' or schools', and each board's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from pairing.categories import ClubStanding, category, club_table
from pairing.places import Standing
from pairing.scoring import Outcome
from pairing.teams import BoardStanding, board_prizes
from tournaments.event import Competitor, Event, StandingsLine
from tournaments.event.group import lines_of
from tournaments.models import Player
from tournaments.text.clubs import club_key
from tournaments.text.results import outcomes


@dataclass(frozen=True)
class ClubLine:
    place: str
    club: str
    points: Fraction
    counted: list[StandingsLine]


@dataclass(frozen=True)
class BoardLine:
    place: str
    player: Player
    team: Competitor
    points: Fraction
    games: int


def category_lines(event: Event, belongs: Callable[[Player], bool]) -> list[StandingsLine]:
    """A team belongs to a category if all its players do."""
    lines = event.final_lines
    members = {n for n, line in enumerate(lines) if all(map(belongs, line.competitor.players))}
    codes = event.phases[0].columns if lines and lines[0].standing.values else []
    placed = category(_numbered(lines), members, codes)
    return lines_of((lines[standing.player].competitor, standing) for standing in placed)


def club_lines(event: Event, best: int) -> list[ClubLine]:
    if not event.phases[0].format.shows_points:
        return []  # a knockout has no points to add up
    return club_lines_of(event.final_lines, best)


def club_lines_of(standings: Sequence[StandingsLine], best: int) -> list[ClubLine]:
    # By points: a playoff can place someone above a club-mate who scored more.
    lines = sorted(standings, key=lambda line: -line.points)
    typed = [line.competitor.player.club for line in lines]
    usual = {club_key(club): club for club, _count in reversed(Counter(typed).most_common())}
    clubs = {n: usual[club_key(club)] for n, club in enumerate(typed) if club_key(club)}
    table = club_table(_numbered(lines), clubs, best)
    return [
        ClubLine(place, row.club, row.points, [lines[s.player] for s in row.counted])
        for place, row in zip(_places(table), table, strict=True)
    ]


def board_lines(event: Event) -> dict[int, list[BoardLine]]:
    def line(place: str, row: BoardStanding) -> BoardLine:
        player = event.players[row.player]
        return BoardLine(place, player, event.competitors[player.entrant_id], row.points, row.games)

    return {
        board: list(map(line, _places(table), table))
        for board, table in board_prizes(_games(event)).items()
    }


def _places(table: Sequence[ClubStanding | BoardStanding]) -> list[str]:
    sharing = Counter(row.place for row in table)
    return [f"{row.place}{'=' if sharing[row.place] > 1 else ''}" for row in table]


def _numbered(lines: list[StandingsLine]) -> list[Standing]:
    """Pairing numbers start again in each group, so these are numbered by line."""
    return [replace(line.standing, player=n) for n, line in enumerate(lines)]


def _games(event: Event) -> Iterator[tuple[int, int, Outcome]]:
    for sheet in event.published:
        for board in (b for table in sheet.tables if table.white.counts for b in table.boards):
            game = board.game
            for player, outcome in zip(
                (game.white_id, game.black_id), outcomes(game.result), strict=True
            ):
                if player:
                    yield player, game.board, outcome
