"""The prizes that a set of level players takes, and how they divide among those players."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pairing.prizes.flow import Network


@dataclass(frozen=True, eq=False)
class CashPrize:
    cents: int
    eligible: frozenset[int]


def total(prizes: Iterable[CashPrize]) -> int:
    return sum(prize.cents for prize in prizes)


def best_pool(players: Collection[int], prizes: Sequence[CashPrize]) -> list[CashPrize]:
    """The most valuable prizes that these players could take, one each. Give the largest first."""
    held: dict[int, CashPrize] = {}

    def find_holder(prize: CashPrize, asked: set[int]) -> bool:
        candidates = prize.eligible.intersection(players)
        for player in sorted(candidates, key=held.__contains__):
            if player not in asked:
                asked.add(player)
                if player not in held or find_holder(held[player], asked):
                    held[player] = prize
                    return True
        return False

    # Once a category has no holder left, its smaller prizes have none either.
    exhausted: set[frozenset[int]] = set()
    pool: list[CashPrize] = []
    for prize in prizes:
        if len(pool) < len(players) and prize.eligible not in exhausted:
            if find_holder(prize, set()):
                pool.append(prize)
            else:
                exhausted.add(prize.eligible)
    return pool


def equal_parts(
    players: Sequence[int], pool: Sequence[CashPrize]
) -> Iterator[tuple[list[int], list[CashPrize]]]:
    """Sets of players with the prizes that each set splits evenly, the lowest amount first.

    US Chess rule 32B3: an even split, unless it pays some more than they could have won without
    the others.
    """
    yield from _parts([], list(players), [], list(pool))


def _parts(
    paid: list[int], players: list[int], spent: list[CashPrize], pool: list[CashPrize]
) -> Iterator[tuple[list[int], list[CashPrize]]]:
    """`pool` is what `paid` and `players` take together, and `spent` what `paid` take alone."""
    added = [prize for prize in pool if prize not in spent]
    lower = _at_most_average(paid, players, pool, total(added))
    if len(lower) == len(players):
        yield players, added
        return
    first = [player for player in players if player in lower]
    taken = best_pool({*paid, *first}, pool)
    yield from _parts(paid, first, spent, taken)
    yield from _parts(paid + first, [p for p in players if p not in lower], taken, pool)


def _at_most_average(
    paid: Sequence[int], players: Sequence[int], pool: Sequence[CashPrize], added: int
) -> set[int]:
    """Those whose share of `added` is at most the average.

    They are the largest set that minimises its worth less the average for each member. Trying
    every set would take too long with many categories, so it is found as a minimum cut. Each prize
    is cut into slices at the amounts of the smaller ones, and a player holds one slice of each
    height. Amounts are multiplied by the number of players, to stay whole.
    """
    categories = list(dict.fromkeys(prize.eligible for prize in pool))
    kinds: dict[tuple[bool, tuple[int, ...]], list[int]] = {}
    for is_paid, members in ((True, paid), (False, players)):
        for player in members:
            may_win = tuple(n for n, eligible in enumerate(categories) if player in eligible)
            kinds.setdefault((is_paid, may_win), []).append(player)
    if sum(not is_paid for is_paid, _may_win in kinds) == 1:
        return set(players)
    network, unlimited = Network(), (total(pool) + 1) * len(players)
    for kind, members in kinds.items():
        network.add("source", kind, unlimited if kind[0] else added * len(members))
    for top, bottom in pairwise([*sorted({prize.cents for prize in pool}, reverse=True), 0]):
        height = (top - bottom) * len(players)
        reaching = [categories.index(prize.eligible) for prize in pool if prize.cents >= top]
        for category in set(reaching):
            network.add((category, top), "sink", height * reaching.count(category))
        for kind, members in kinds.items():
            if within_reach := set(reaching).intersection(kind[1]):
                network.add(kind, (kind, top), height * len(members))
            for category in within_reach:
                network.add((kind, top), (category, top), unlimited)
    above = network.sink_side("source", "sink")
    return {p for kind, members in kinds.items() if not (kind[0] or kind in above) for p in members}
