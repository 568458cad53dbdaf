"""Colours that balance and alternate (C.04.3 art. 1.7 and 5.2)."""

from __future__ import annotations

from pairing.history import Player
from pairing.pairs import Pair, Reason, Why
from pairing.scoring import Colour


def needed_colour(player: Player) -> Colour | None:
    strength, _, colour = _claim(player)
    return colour if strength == 3 else None


def seat(high: Player, low: Player, by_lot: Colour) -> Pair:
    first, second = _claim(high), _claim(low)
    if first[2] is None and second[2] is None:
        colour, reasons = by_lot, [Reason(Why.COLOUR_BY_NUMBER)]
    elif first[2] is not second[2]:
        colour = first[2] or (second[2] or by_lot).other
        due = tuple(p.number for p in (high, low) if _claim(p)[2])
        reasons = [Reason(Why.COLOUR_DUE, due)]
    else:
        wanted = first[2] or by_lot
        pasts = zip(reversed(_colours(high)), reversed(_colours(low)), strict=False)
        colour = next((theirs for ours, theirs in pasts if ours is not theirs), wanted)
        if first[:2] != second[:2]:
            colour = wanted if first[:2] > second[:2] else wanted.other
        winner, loser = (high, low) if colour is wanted else (low, high)
        reasons = [Reason(Why.COLOUR_YIELDED, (winner.number, loser.number))]
        if needed_colour(loser):
            reasons.append(Reason(Why.COLOUR_BREACH, (loser.number,)))
    white, black = (high, low) if colour is Colour.WHITE else (low, high)
    return Pair(white.number, black.number, tuple(reasons))


def _colours(player: Player) -> list[Colour]:
    return [record.colour for record in player.records if record.played and record.colour]


def _claim(player: Player) -> tuple[int, int, Colour | None]:
    colours = _colours(player)
    if not colours:
        return 0, 0, None
    lead = 2 * colours.count(Colour.WHITE) - len(colours)
    behind = Colour.BLACK if lead > 0 else Colour.WHITE
    if abs(lead) > 1:
        return 3, abs(lead), behind
    if colours[-2:] == [colours[-1]] * 2:
        return 3, abs(lead), colours[-1].other
    return (2, 1, behind) if lead else (1, 0, colours[-1].other)
