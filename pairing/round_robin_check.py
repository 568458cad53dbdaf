"""Whether rounds paired by another program can be continued as a round robin."""

from dataclasses import replace

from pairing.history import History
from pairing.round_robin import rest_of_cycle, rounds_in_a_cycle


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
