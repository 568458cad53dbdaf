"""The arena: whoever is free gets a new opponent, while the others play on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pairing.colours import Preference, Strength, allocate, clash, preference
from pairing.history import Player
from pairing.matching import Matching, bits
from pairing.matching.weighted import CostTable, solve
from pairing.pairs import Pair, Pairing, Reason, Why
from pairing.scoring import Colour, Scoring

# What a pair costs. A gap in score costs its square in half wins, so a gap of 2 wins costs 16.
_PER_MEETING = 17  # a new opponent 2 wins away is better than an old one on the same score
_COLOUR_CLASH = 5  # both must have the same colour
_SAME_COLOUR = 1
_LARGEST_EXACT = 24  # more are paired in runs of this many, down the scores


@dataclass(frozen=True)
class _Waiter:
    number: int
    score: int
    met: tuple[int | None, ...]  # over the board, in order
    last: int | None  # the last opponent, even by forfeit
    colours: Preference


def pair_arena(waiting: Sequence[Player], scoring: Scoring) -> Pairing:
    """Pairs as many as can be paired. Nobody meets the same opponent twice running.

    `waiting` has whoever has waited longest first, each with a record for each of their games.
    Those left over are the latest to come that the rest can do without; they are not in the result.
    """
    queue = [_waiter(player, scoring) for player in waiting]
    playing = sorted(_first_served(queue), key=lambda each: (-each.score, each.number))
    pairs, colour = [], Colour.WHITE
    for high, low in _closest_pairs(playing, scoring):
        reasons = _reasons(high, low, queue[0] if len(playing) < len(queue) else None)
        pair = allocate(high.number, low.number, (high.colours, low.colours), colour, reasons)
        # An arena has no limit on colours that could be broken.
        kept = tuple(reason for reason in pair.reasons if reason.why is not Why.COLOUR_BREACH)
        pairs.append(Pair(pair.white, pair.black, kept))
        colour = colour.other
    return Pairing(tuple(pairs))


def _waiter(player: Player, scoring: Scoring) -> _Waiter:
    games = [record for record in player.records if record.opponent]
    return _Waiter(
        player.number,
        sum(scoring.points(game.outcome) for game in games),
        tuple(game.opponent for game in games if game.played),
        games[-1].opponent if games else None,
        preference(player),
    )


def _graph(players: Sequence[_Waiter]) -> list[int]:
    seat = {each.number: index for index, each in enumerate(players)}
    everyone = (1 << len(players)) - 1
    rows = [everyone ^ 1 << index for index in range(len(players))]
    for index, each in enumerate(players):
        if each.last in seat:
            rows[index] &= ~(1 << seat[each.last])
            rows[seat[each.last]] &= ~(1 << index)
    return rows


def _first_served(queue: Sequence[_Waiter]) -> list[_Waiter]:
    matching = Matching(_graph(queue))
    while not matching.perfect:
        matching.remove(1 << matching.spare().bit_length() - 1)
    return [queue[index] for index in bits(matching.vertices)]


def _closest_pairs(
    players: Sequence[_Waiter], scoring: Scoring
) -> Iterable[tuple[_Waiter, _Waiter]]:
    """`players` are in order of score, and can all be paired."""
    while players:
        size = _LARGEST_EXACT
        while not all(Matching(_graph(part)).perfect for part in (players[:size], players[size:])):
            size += 2
        run, players = players[:size], players[size:]
        mate = solve(_graph(run), (1 << len(run)) - 1, _cost_table(run, scoring)).mate
        yield from ((run[a], run[b]) for a, b in enumerate(mate) if a < b)


def _cost_table(players: Sequence[_Waiter], scoring: Scoring) -> CostTable:
    """Among pairings of equal cost, neighbours in the list meet."""
    seats, scale = list(enumerate(players)), len(players) ** 2
    return [
        (1 << a, [(_cost(x, y, scoring) * scale + abs(a - b), 1 << b) for b, y in seats])
        for a, x in seats
    ]


def _cost(first: _Waiter, second: _Waiter, scoring: Scoring) -> int:
    cost = 4 * (first.score - second.score) ** 2 // (scoring.win - scoring.loss) ** 2
    cost += _PER_MEETING * first.met.count(second.number)
    if clash(first.colours, second.colours):
        return cost + _COLOUR_CLASH
    strong = min(first.colours.strength, second.colours.strength) >= Strength.STRONG
    return cost + _SAME_COLOUR * (strong and first.colours.colour is second.colours.colour)


def _reasons(high: _Waiter, low: _Waiter, longest: _Waiter | None) -> tuple[Reason, ...]:
    reasons = [Reason(Why.BOTH_WAITING)]
    if longest and longest in (high, low):
        reasons.append(Reason(Why.WAITED_LONGEST, (longest.number,)))
    if high.score == low.score:
        reasons.append(Reason(Why.SAME_SCORE))
    reasons.append(Reason(Why.MET_BEFORE if low.number in high.met else Why.FIRST_MEETING))
    return tuple(reasons)
