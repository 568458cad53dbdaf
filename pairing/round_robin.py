"""Continue a round robin from its current round, one cycle at a time."""

from __future__ import annotations

import random
from dataclasses import replace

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


def fits_berger_tables(history: History) -> bool:
    """Whether nobody meets twice in a cycle, once the tables have completed the last one."""
    if len(history.players) < 2:
        return False
    history = _numbered_from_one(history)
    length = rounds_in_a_cycle(len(history.players))
    met = [
        (index // length, player.number, record.opponent)
        for player in history.players
        for index, record in enumerate(player.records)
        if record.opponent and player.number < record.opponent
    ]
    cycle, drawn = divmod(history.rounds, length)
    rest = rest_of_cycle(history, cycle + 1) if drawn else ()
    coming = [(pair.white, pair.black) for pairing in rest for pair in pairing.pairs]
    met += [(cycle, min(pair), max(pair)) for pair in coming]
    return len(set(met)) == len(met) and (drawn + len(rest)) % length == 0


def _numbered_from_one(history: History) -> History:
    new = {player.number: number for number, player in enumerate(history.players, 1)}
    players = tuple(
        replace(
            player,
            number=new[player.number],
            records=tuple(replace(r, opponent=new.get(r.opponent or 0)) for r in player.records),
        )
        for player in history.players
    )
    return replace(history, players=players)
