"""Trophies and medals, which cannot be split and so go by the tie-breaks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TrophyWinner:
    player: int
    rivals: tuple[int, ...] = ()  # level on everything, with as good a claim


def give_trophies(
    categories: Sequence[tuple[Collection[int], int]],
    levels: Sequence[Sequence[int]],
    *,
    several: bool,
) -> list[list[TrophyWinner]]:
    """The winners in each category, given as who is eligible and how many trophies it has.

    `levels` are the standings, in sets of players whom no tie-break separates. Unless one player
    may take `several`, each gets the first that is listed.
    """
    winners: list[list[TrophyWinner]] = []
    holding: set[int] = set()
    for eligible, count in categories:
        found: list[TrophyWinner] = []
        for level in levels:
            if len(found) == count:
                break
            claimants = [p for p in level if p in eligible and p not in holding]
            for player in claimants[: count - len(found)]:
                found.append(TrophyWinner(player, tuple(p for p in claimants if p != player)))
        winners.append(found)
        if not several:
            holding.update(winner.player for winner in found)
    return winners
