"""Prize money, in whole cents. Nobody takes more than one cash prize."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from math import floor

from pairing.prizes.pools import CashPrize, best_pool, equal_parts, total

MAX_CASH_PRIZES = 100

Level = Sequence[int]  # players whom no tie-break separates
ScoreGroup = Sequence[Level]  # best first


class Sharing(Enum):
    EQUAL = "equal"
    HORT = "hort"
    NONE = "none"


@dataclass(frozen=True)
class Share:
    """`players` split `prizes` evenly, out of the `pool` that they took with those level."""

    players: tuple[int, ...]
    prizes: tuple[CashPrize, ...]
    pool: tuple[CashPrize, ...]
    level: tuple[int, ...]

    @property
    def each(self) -> Fraction:
        return Fraction(total(self.prizes), len(self.players))


@dataclass(frozen=True)
class Payout:
    player: int
    cents: int
    share: Share  # under Hort, the one by tie-break, of which half is paid
    pooled: Share | None = None  # under Hort, the other one of which half is paid
    odd_cent: bool = False  # the amount was rounded up


def share_cash(
    prizes: Sequence[CashPrize], groups: Sequence[ScoreGroup], sharing: Sharing
) -> list[Payout]:
    """In the order of the standings. Of two equal prizes, the one listed first goes first."""
    left = sorted((prize for prize in prizes if prize.cents), key=lambda prize: -prize.cents)
    payouts: list[Payout] = []
    for group in groups:
        if not left:
            break
        players = [player for level in group for player in level]
        shares: dict[int, Share] = {}
        taken: list[CashPrize] = []
        for level in [players] if sharing is Sharing.EQUAL else group:
            pool = best_pool(set(level), left)
            shares |= _shares(level, pool)
            taken += pool
            left = [prize for prize in left if prize not in pool]
        if sharing is Sharing.HORT and len(group) > 1:
            taken.sort(key=lambda prize: (-prize.cents, prizes.index(prize)))
            found = _hort(players, shares, _shares(players, taken))
        else:
            found = _even(shares)
        by_player = {payout.player: payout for payout in found if payout.cents}
        payouts += [by_player[player] for player in players if player in by_player]
    return payouts


def _shares(level: Level, pool: Sequence[CashPrize]) -> dict[int, Share]:
    shares: dict[int, Share] = {}
    for players, prizes in equal_parts(level, pool):
        share = Share(tuple(players), tuple(prizes), tuple(pool), tuple(level))
        shares |= dict.fromkeys(players, share)
    return shares


def _even(shares: Mapping[int, Share]) -> Iterator[Payout]:
    for first, share in shares.items():
        if first == share.players[0]:
            for player, cents, odd in _rounded(dict.fromkeys(share.players, share.each)):
                yield Payout(player, cents, share, odd_cent=odd)


def _hort(
    players: Sequence[int], own: Mapping[int, Share], pooled: Mapping[int, Share]
) -> Iterator[Payout]:
    exact = {player: (own[player].each + pooled[player].each) / 2 for player in players}
    for player, cents, odd in _rounded(exact):
        yield Payout(player, cents, own[player], pooled[player], odd)


def _rounded(exact: Mapping[int, Fraction]) -> Iterator[tuple[int, int, bool]]:
    """Down, with the odd cents to the best placed of those who lost by it, one each."""
    spare = sum(exact.values()) - sum(map(floor, exact.values()))
    for player, amount in exact.items():
        odd = spare > 0 and amount.denominator > 1
        spare -= odd
        yield player, floor(amount) + odd, odd
