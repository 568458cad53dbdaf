"""Around the pairing itself: the starting order, who is needed, and which board is whose."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

T = TypeVar("T")


def lot(random_seed: int, ticket: int | str) -> float:
    """A draw by lot that stays the same when others join or leave."""
    return random.Random(f"{random_seed}:{ticket}").random()


def insert_by_rank(order: Sequence[T], newcomers: Iterable[T], rank: Callable[[T], Any]) -> list[T]:
    """Late entries take their proper place, shifting those below (C.04.2 art. 2.4, 2.5)."""
    waiting = sorted(newcomers, key=rank, reverse=True)
    merged = []
    for seated in order:
        while waiting and rank(waiting[-1]) < rank(seated):
            merged.append(waiting.pop())
        merged.append(seated)
    return merged + waiting[::-1]


def field_with_house_player(regulars: Sequence[T], house: Sequence[T]) -> list[T]:
    """A house player is paired only to make an odd field even."""
    return [*regulars, *house[: len(regulars) % 2]]


def board_numbers(fixed: Sequence[Sequence[int]], first: int = 1) -> list[int]:
    """A board for each pair, given the fixed boards of its players. The rest go from `first` up.

    Where two pairs claim one board, the higher has it.
    """
    claims: dict[int, int] = {}
    for index, wanted in enumerate(fixed):
        board = min((board for board in wanted if board not in claims), default=None)
        if board is not None:
            claims[board] = index
    claimed = {index: board for board, index in claims.items()}
    free = (board for board in count(first) if board not in claims)
    return [claimed.get(index) or next(free) for index in range(len(fixed))]
