"""Continue a round robin from its current round, one cycle at a time."""

from __future__ import annotations

import random

from pairing.berger import berger_cycle
from pairing.errors import TooFewPlayersError
from pairing.history import History
from pairing.pairs import Pairing


def rounds_in_a_cycle(players: int) -> int:
    return max(1, players - 1 + players % 2)


def group_sizes(players: int, groups: int) -> list[int]:
    """As even as can be. There are fewer groups than asked for if one would have nobody to play."""
    groups = max(1, min(groups, players // 2))
    return [len(range(first, players, groups)) for first in range(groups)]


def rest_of_cycle(
    history: History, cycles: int, *, plain_order: bool = False, lots: random.Random | None = None
) -> tuple[Pairing, ...]:
    """The next cycle of the `cycles` planned, or the rounds missing from the latest one.

    With `lots`, the last of 3 or 5 cycles has its colours drawn, as they cannot come out even.
    """
    players = len(history.players)
    if players < 2:
        raise TooFewPlayersError
    complete, drawn = divmod(history.rounds, rounds_in_a_cycle(players))
    cycle = complete + 1
    rounds = berger_cycle(
        players,
        cycle,
        swap_last_two=cycle < cycles and not plain_order,
        colours=lots if cycle == cycles and cycles in (3, 5) else None,
    )
    # Player 1's opponent tells the rounds of a cycle apart, whichever order they are in.
    met = {record.opponent for record in history.players[0].records[history.rounds - drawn :]}
    return tuple(pairing for pairing in rounds if _opponent_of_first(pairing) not in met)


def _opponent_of_first(pairing: Pairing) -> int | None:
    return next((p.white + p.black - 1 for p in pairing.pairs if 1 in (p.white, p.black)), None)
