"""Round robins by FIDE's Berger tables (C.05 annex 1), on the numbers 1 to n."""

from __future__ import annotations

import random

from pairing.errors import TooFewPlayersError
from pairing.pairs import Bye, Pair, Pairing
from pairing.scoring import Outcome

_Table = list[list[tuple[int, int]]]


def berger_cycle(
    players: int,
    cycle: int = 1,
    *,
    swap_last_two: bool = False,
    colours: random.Random | None = None,
) -> tuple[Pairing, ...]:
    """One all-play-all. Even cycles reverse the colours, unless `colours` draws them by lot.

    In an odd field, the first board of the Berger table becomes the rest in every round.
    """
    if players < 2:
        raise TooFewPlayersError
    if cycle < 1:
        raise ValueError("cycles are numbered from 1")
    table = _table(players + players % 2)
    if colours is not None:
        table = _with_drawn_colours(table, players, colours)
    elif cycle % 2 == 0:
        table = [[(black, white) for white, black in games] for games in table]
    if swap_last_two:
        table[-2:] = reversed(table[-2:])
    return tuple(_round(games, players) for games in table)


def berger_schedule(
    players: int,
    cycles: int = 1,
    *,
    plain_order: bool = False,
    last_colours: random.Random | None = None,
) -> tuple[Pairing, ...]:
    """Every round of every cycle. `last_colours` draws the colours of the last cycle by lot.

    Unless `plain_order` is set, the last two rounds are swapped in every cycle but the last. That
    keeps a player from having one colour three times in a row.
    """
    if cycles < 1:
        raise ValueError("a round robin has at least one cycle")
    return tuple(
        pairing
        for cycle in range(1, cycles + 1)
        for pairing in berger_cycle(
            players,
            cycle,
            swap_last_two=cycle < cycles and not plain_order,
            colours=last_colours if cycle == cycles else None,
        )
    )


def _table(top: int) -> _Table:
    """The top number stays on board 1 while the others turn half a circle each round."""
    circle, boards = top - 1, top // 2
    table = []
    for turn in range(circle):
        pivot = turn * boards % circle
        first = (top, pivot + 1) if turn % 2 else (pivot + 1, top)
        others = [((pivot + k) % circle + 1, (pivot - k) % circle + 1) for k in range(1, boards)]
        table.append([first, *others])
    return table


def _with_drawn_colours(table: _Table, players: int, lots: random.Random) -> _Table:
    """Each player takes the colours of a number drawn by lot, so the totals stay even."""
    drawn = [0, *lots.sample(range(1, players + 1), players), players + 1]
    games = {game for games in table for game in games}
    return [[(a, b) if (drawn[a], drawn[b]) in games else (b, a) for a, b in row] for row in table]


def _round(games: list[tuple[int, int]], players: int) -> Pairing:
    return Pairing(
        tuple(Pair(*game) for game in games if max(game) <= players),
        tuple(Bye(min(game), Outcome.REST) for game in games if max(game) > players),
    )
