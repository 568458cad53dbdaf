"""Drawing teams from a list of individuals, and the prizes for each board."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from pairing.errors import TooFewPlayersError
from pairing.history import History, Player
from pairing.places import shared_places
from pairing.qualification import snake_groups
from pairing.scoring import PLAYED, Outcome, Scoring, in_points

_GAME = Scoring()
_MAX_SWAPS = 500


def with_bye_values_of(source: Scoring, scoring: Scoring) -> Scoring:
    """`scoring`, with a bye and a rest worth a win, a draw or nothing as they are in `source`."""

    def worth(points: int) -> int:
        if points and points == source.draw != source.win:
            return scoring.draw
        return points * scoring.win // max(1, source.win)

    return replace(scoring, bye=worth(source.bye), rest=worth(source.rest))


def team_rating(roster: Sequence[int | None], boards: int) -> int | None:
    """The mean of the rated players on its boards, rounded down. Reserves do not count."""
    ratings = [rating for rating in roster[:boards] if rating]
    return sum(ratings) // len(ratings) if ratings else None


def team_points(history: History, team: Player) -> tuple[Fraction, Fraction]:
    """Its match points and its game points."""
    match_points = sum(history.scoring.points(record.outcome) for record in team.records)
    return in_points(match_points), in_points(sum(map(history.game_points, team.records)))


def draw_teams(
    ratings: Sequence[int | None], boards: int, lots: random.Random, *, balanced: bool
) -> list[list[int]]:
    """As many full teams as possible, as indexes into `ratings`, each team's strongest first.

    Those left over are reserves. An unrated player counts as the weakest rated one.
    """
    count = len(ratings) // boards
    if count < 2:
        raise TooFewPlayersError
    weakest = min(filter(None, ratings), default=0)
    strength = [rating or weakest for rating in ratings]
    order = lots.sample(range(len(ratings)), len(ratings))
    if balanced:
        order.sort(key=lambda player: -strength[player])
    teams = [list(team) for team in snake_groups(order, count)]
    if balanced:
        _even_out(teams, boards, strength)
    return [sorted(team, key=lambda player: -strength[player]) for team in teams]


def _even_out(teams: list[list[int]], boards: int, strength: Sequence[int]) -> None:
    """Swaps players of one board while that brings the strongest or the weakest team closer."""
    totals = [sum(strength[player] for player in team[:boards]) for team in teams]

    def shift(a: int, b: int, board: int) -> int:
        return strength[teams[a][board]] - strength[teams[b][board]]

    def gain(swap: tuple[int, int, int]) -> int:
        """Half the decrease in the sum of the squares of the teams' totals."""
        moved = shift(*swap)
        return moved * (totals[swap[0]] - totals[swap[1]] - moved)

    for _swap in range(_MAX_SWAPS):
        extremes = totals.index(max(totals)), totals.index(min(totals))
        swaps = ((a, b, n) for a in extremes for b in range(len(teams)) for n in range(boards))
        a, b, board = best = max(swaps, key=gain)
        if gain(best) <= 0:
            return
        moved = shift(*best)
        totals[a], totals[b] = totals[a] - moved, totals[b] + moved
        teams[a][board], teams[b][board] = teams[b][board], teams[a][board]


@dataclass(frozen=True, slots=True)
class BoardStanding:
    player: int
    place: int
    points: Fraction
    games: int


def board_prizes(games: Iterable[tuple[int, int, Outcome]]) -> dict[int, list[BoardStanding]]:
    """For each board, its players by points, then by fewer games.

    Each of `games` is a player, a board and that player's outcome.
    All of a player's games count, for the board they sat on most (the higher, if two are level).
    A forfeit win is a game; a forfeit loss or an open game is none.
    """
    games_by_board: dict[int, Counter[int]] = defaultdict(Counter)
    tenths: Counter[int] = Counter()
    for player, board, outcome in games:
        if outcome in PLAYED - {Outcome.POSTPONED} or outcome is Outcome.FORFEIT_WIN:
            games_by_board[player][board] += 1
            tenths[player] += _GAME.points(outcome)

    def usual_board(player: int) -> int:
        return min(
            games_by_board[player], key=lambda board: (-games_by_board[player][board], board)
        )

    def ranking_key(player: int) -> tuple[int, int]:
        return -tenths[player], games_by_board[player].total()

    prizes = {}
    for board, on_board in groupby(sorted(games_by_board, key=usual_board), key=usual_board):
        players = sorted(on_board, key=ranking_key)
        places = shared_places([ranking_key(player) for player in players])
        prizes[board] = [
            BoardStanding(player, place, in_points(tenths[player]), games_by_board[player].total())
            for player, place in zip(players, places, strict=True)
        ]
    return prizes
