"""The seeded bracket: every path to the final is fixed from the start."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pairing.history import History
from pairing.knockout.ties import (
    BracketRound,
    RoundKind,
    Tie,
    bye_for,
    kind_for,
    losing_semi_finalists,
    match_between,
)


def seed_order(size: int) -> tuple[int, ...]:
    """The seeds down a bracket of `size`, a power of two: 1 8 4 5 2 7 3 6 for eight."""
    if size < 1 or size.bit_count() != 1:
        raise ValueError("a bracket's size must be a power of two")
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return tuple(order)


def seeded_rounds(history: History, third_place: bool) -> Iterator[BracketRound]:
    field = [player.number for player in history.players]
    if len(field) < 2:
        return
    total = (len(field) - 1).bit_length()
    # Each line of the bracket lists who arrives there: one player, None if unknown, or nobody.
    lines: list[list[int | None]] = [[*field[seed - 1 : seed]] for seed in seed_order(2**total)]
    ties: list[Tie] = []
    for number in range(1, total + 1):
        losers = losing_semi_finalists(ties) if third_place and number == total else []
        ties = [_tie(history, number, a + b) for a, b in zip(lines[::2], lines[1::2], strict=True)]
        if losers:
            ties.append(match_between(history, number, losers[0], losers[1], third_place=True))
        size = len(lines)
        play_in = number == 1 and 2 * (size - len(field)) > len(field)
        kind = RoundKind.PLAY_IN if play_in else kind_for(size)
        yield BracketRound(number, kind, size, tuple(ties), paired=number <= history.rounds)
        lines = [[tie.winner] if tie.feeds_next_round else [] for tie in ties]


def _tie(history: History, number: int, arrivals: Sequence[int | None]) -> Tie:
    if len(arrivals) == 2:
        return match_between(history, number, arrivals[0], arrivals[1])
    return bye_for(arrivals[0]) if arrivals else Tie(seats=0, settled=True)
