"""The starting order of a field, and how late entries and corrections change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from pairing.fide import baku_group_size, baku_points
from pairing.qualification import snake_groups
from pairing.round_robin import group_sizes
from pairing.scoring import Scoring
from pairing.seating import insert_by_rank, lot

T = TypeVar("T")
RankingKey = tuple[int, int, str, str]  # as `ranking_key` gives it: rating, title, then the name

_LAST_ROUND_RENUMBERED = 4


def shuffled(entries: Iterable[int], random_seed: int) -> list[int]:
    """An order by lot. Any two entries keep their order when others join or leave."""
    return sorted(entries, key=lambda entry: lot(random_seed, entry))


def renumbered(
    numbered: Sequence[T],
    late: Iterable[T],
    rank: Callable[[T], RankingKey],
    *,
    rounds_paired: int,
    follow_corrections: bool,
) -> list[T]:
    """An order by rating, with the late entries in their places.

    With `follow_corrections`, a corrected rating or title moves its player until round 4 has been
    paired (C.04.2 art. 2.3). A corrected name never does.
    """
    if follow_corrections and rounds_paired < _LAST_ROUND_RENUMBERED:
        numbered = sorted(numbered, key=lambda player: rank(player)[:2])
    return insert_by_rank(numbered, late, rank)


def numbered_in_groups(order: Sequence[T], groups: int) -> list[tuple[T, int, int]]:
    """Each player with a group and a pairing number in it. A small field makes fewer groups."""
    dealt = snake_groups(order, len(group_sizes(len(order), groups))) if order else ()
    return [
        (player, group, number)
        for group, members in enumerate(dealt, 1)
        for number, player in enumerate(members, 1)
    ]


def baku_at_start(
    order: Sequence[T], present: Sequence[T], rounds: int, scoring: Scoring
) -> dict[T, Sequence[int]]:
    """Everyone's virtual points. Only those `present` for round 1 set the size of group A."""
    group_a = present[: baku_group_size(len(present))]
    last = order.index(group_a[-1]) + 1 if group_a else 0
    return {
        player: baku_points(number, last, rounds, scoring) for number, player in enumerate(order, 1)
    }


def baku_with_late_entries(
    order: Sequence[T], given: Mapping[T, Sequence[int]]
) -> dict[T, Sequence[int]]:
    """Group A ends with the same player, and a late entry above them joins it (C.04.7 art. 1.3)."""
    group_a = [player for player in order if given.get(player)]
    if not group_a:
        return dict(given)
    last = group_a[-1]
    return dict.fromkeys(order[: order.index(last)], given[last]) | dict(given)
