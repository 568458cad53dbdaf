"""Who is due which colour (C.04.3 art. 1.7), and who gets it (art. 5)."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from pairing.history import History, Player
from pairing.pairs import Pair, Reason, Why
from pairing.scoring import LEFT_OUT, Colour


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


@dataclass(frozen=True, slots=True)
class Preference:
    colour: Colour | None
    strength: Strength
    difference: int  # games with White less games with Black
    played: tuple[Colour, ...]  # the colours of played games, oldest first

    def unbalanced_by(self, colour: Colour) -> bool:
        """Would this colour take the difference past two (C.04.1 art. 6)?"""
        return abs(self.difference + (1 if colour is Colour.WHITE else -1)) > 2

    def third_running(self, colour: Colour) -> bool:
        """Would this colour be the third in a row (C.04.1 art. 7)?"""
        return self.played[-2:] == (colour, colour)


def preference(player: Player) -> Preference:
    return preference_after(tuple([r.colour for r in player.records if r.colour and r.played]))


@lru_cache(maxsize=4096)
def preference_after(played: tuple[Colour, ...]) -> Preference:
    if not played:
        return Preference(None, Strength.NONE, 0, played)
    difference = 2 * played.count(Colour.WHITE) - len(played)
    evening_out = Colour.BLACK if difference > 0 else Colour.WHITE
    if abs(difference) > 1:
        return Preference(evening_out, Strength.ABSOLUTE, difference, played)
    if played[-2:] == (played[-1], played[-1]):
        return Preference(played[-1].other, Strength.ABSOLUTE, difference, played)
    if difference:
        return Preference(evening_out, Strength.STRONG, difference, played)
    return Preference(played[-1].other, Strength.MILD, difference, played)


def clash(first: Preference, second: Preference) -> bool:
    """Both must have the same colour (C3)."""
    return first.colour is second.colour and first.strength == second.strength == Strength.ABSOLUTE


def colour_of_higher(higher: Preference, lower: Preference) -> Colour | None:
    """The colour of the higher-ranked player by art. 5.2.1-5.2.4; None if neither has played."""
    if higher.colour is None:
        return lower.colour.other if lower.colour else None
    if higher.colour is not lower.colour:
        return higher.colour
    if _claim(higher) != _claim(lower):
        return higher.colour if _claim(higher) > _claim(lower) else higher.colour.other
    for own, other in zip(reversed(higher.played), reversed(lower.played), strict=False):
        if own is not other:
            return other
    return higher.colour


def _claim(pref: Preference) -> tuple[Strength, int]:
    return pref.strength, abs(pref.difference) if pref.strength is Strength.ABSOLUTE else 0


def colours_by_number(history: History) -> dict[int, Colour]:
    """Art. 5.2.5: each player's colour as the higher-ranked of two who have played no game.

    Odd and even are counted among those who are in this round's pairing or were in an earlier one.
    """
    counted = (
        player.number
        for player in history.players
        if player.number not in history.absent
        or any(record.outcome not in LEFT_OUT for record in player.records)
    )
    colours = history.initial_colour, history.initial_colour.other
    return {number: colours[place % 2] for place, number in enumerate(counted)}


def allocate(
    higher: int,
    lower: int,
    prefs: tuple[Preference, Preference],
    by_number: Colour,
    reasons: tuple[Reason, ...] = (),
) -> Pair:
    """Give colours to two pairing numbers, and add the reasons for them to `reasons`.

    `prefs` are the preferences of the higher-ranked player and the lower; `by_number` is the
    higher's entry in `colours_by_number`.
    """
    colour = colour_of_higher(*prefs)
    if colour is None:
        colour = by_number
        reasons += (Reason(Why.COLOUR_BY_NUMBER),)
    else:
        reasons += _colour_reasons(higher, lower, prefs, colour)
    return Pair(higher, lower, reasons) if colour is Colour.WHITE else Pair(lower, higher, reasons)


def _colour_reasons(
    higher: int, lower: int, prefs: tuple[Preference, Preference], colour: Colour
) -> tuple[Reason, ...]:
    first, second = prefs
    if first.colour is not second.colour:
        due = (higher, lower) if first.colour and second.colour else None
        return (Reason(Why.COLOUR_DUE, due or (higher if first.colour else lower,)),)
    kept = first.colour is colour
    served, denied = (higher, lower) if kept else (lower, higher)
    yielded = Reason(Why.COLOUR_YIELDED, (served, denied))
    if (second if kept else first).strength is Strength.ABSOLUTE:
        return yielded, Reason(Why.COLOUR_BREACH, (denied,))
    return (yielded,)
