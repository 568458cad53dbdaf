"""From games to the outcome of a match, between teams or in a knockout."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pairing.scoring import Colour, Outcome, Scoring, in_points
from pairing.tiebreaks import parse
from pairing.tiebreaks.teams import board_keys

_GAME = Scoring()


@dataclass(frozen=True, slots=True)
class MatchGame:
    """One game of a match, with the outcomes of the first-named side and of the second."""

    leg: int
    board: int
    first: Outcome
    second: Outcome


@dataclass(frozen=True, slots=True)
class Verdict:
    first: Outcome
    second: Outcome
    level: bool = False  # a knockout match with every game played, and no winner yet
    tiebreak: str | None = None  # the code that settled a level team match


_OPEN = Verdict(Outcome.PENDING, Outcome.PENDING)


def first_side_colour(leg: int, board: int) -> Colour:
    """White on board 1 of the first game; colours alternate down the boards and by game."""
    return Colour.WHITE if (leg + board) % 2 == 0 else Colour.BLACK


def match_score(games: Sequence[MatchGame]) -> tuple[Fraction, Fraction]:
    return (
        in_points(sum(_GAME.points(game.first) for game in games)),
        in_points(sum(_GAME.points(game.second) for game in games)),
    )


def judge_match(games: Sequence[MatchGame]) -> Verdict:
    """A match that may be drawn. A single game is its own match."""
    if len(games) == 1:
        return Verdict(games[0].first, games[0].second)
    if any(game.first is Outcome.PENDING for game in games):
        return _OPEN
    if _nobody_came(games):
        return Verdict(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)
    first, second = match_score(games)
    if first == second:
        return Verdict(Outcome.DRAW, Outcome.DRAW)
    return _won(games, by_first=first > second)


def judge_knockout(
    games: Sequence[MatchGame], tiebreaks: Sequence[str] = (), decider: Colour | None = None
) -> Verdict:
    """A match that needs a winner. It is won as soon as the lead cannot be caught.

    A level one goes to the team tie-breaks, on this match alone, and then to the `decider`:
    the seat that won an Armageddon game or the lots.
    """
    done = [game for game in games if game.first not in (Outcome.PENDING, Outcome.POSTPONED)]
    to_play = len(games) - len(done)
    first, second = match_score(done)
    if abs(first - second) > to_play:
        return _won(done, by_first=first > second)
    if to_play:
        return _OPEN
    if _nobody_came(games):
        return Verdict(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)
    for code in tiebreaks:
        ours, theirs = (board_keys(parse(code).name, side) for side in _board_points(games))
        if ours != theirs:
            return _won(games, by_first=ours > theirs, tiebreak=code)
    if decider:
        return _won(games, by_first=decider is Colour.WHITE)
    return Verdict(Outcome.PENDING, Outcome.PENDING, level=True)


def _nobody_came(games: Sequence[MatchGame]) -> bool:
    return all(game.first is game.second is Outcome.FORFEIT_LOSS for game in games)


def _won(games: Sequence[MatchGame], *, by_first: bool, tiebreak: str | None = None) -> Verdict:
    losers = {game.second if by_first else game.first for game in games}
    if losers == {Outcome.FORFEIT_LOSS}:
        win, loss = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
    else:
        win, loss = Outcome.WIN, Outcome.LOSS
    first, second = (win, loss) if by_first else (loss, win)
    return Verdict(first, second, tiebreak=tiebreak)


def _board_points(games: Sequence[MatchGame]) -> tuple[list[int], list[int]]:
    boards = max(game.board for game in games)
    first, second = [0] * boards, [0] * boards
    for game in games:
        first[game.board - 1] += _GAME.points(game.first)
        second[game.board - 1] += _GAME.points(game.second)
    return first, second
