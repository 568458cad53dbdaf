"""Which of two teams has White on the first board (C.04.6 art. 4)."""

from __future__ import annotations

from pairing.pairs import Pair, Reason, Why
from pairing.scoring import Colour
from pairing.team_swiss.teams import Team


def allocate(one: Team, other: Team, initial: Colour, reasons: tuple[Reason, ...] = ()) -> Pair:
    """The pair, with the reason for its colours added to `reasons`."""
    # Art. 4.2. Virtual points do not count here.
    first, second = sorted((one, other), key=lambda t: (-t.primary, -t.secondary, t.number))
    colour, reason = _colour_of_first(first, second, initial)
    white, black = (first, second) if colour is Colour.WHITE else (second, first)
    return Pair(white.number, black.number, (*reasons, reason))


def _colour_of_first(first: Team, second: Team, initial: Colour) -> tuple[Colour, Reason]:
    if not (first.colours or second.colours):  # 4.3.1
        return initial if first.number % 2 else initial.other, Reason(Why.COLOUR_BY_NUMBER)
    ours, theirs = first.preference, second.preference
    if ours.colour is not theirs.colour:  # 4.3.2, 4.3.3
        due = Reason(
            Why.COLOUR_DUE, tuple(t.number for t in (first, second) if t.preference.colour)
        )
        return ours.colour or _other(theirs.colour), due
    if ours.colour is None:
        return _by_past_colours(first, second) or _by_last_colour(first, second)
    if ours.strong != theirs.strong:  # 4.3.4
        colour = ours.colour if ours.strong else ours.colour.other
    else:  # 4.3.5, 4.3.6, or else 4.3.7
        colour, _ = _by_past_colours(first, second) or (ours.colour, None)
    served, denied = (first, second) if colour is ours.colour else (second, first)
    return colour, Reason(Why.COLOUR_YIELDED, (served.number, denied.number))


def _by_past_colours(first: Team, second: Team) -> tuple[Colour, Reason] | None:
    if first.colour_difference != second.colour_difference:  # 4.3.5
        white = min(first, second, key=lambda team: team.colour_difference)
        colour = Colour.WHITE if white is first else Colour.BLACK
        return colour, Reason(Why.COLOUR_DIFFERENCE, (white.number,))
    for ours, theirs in zip(reversed(first.colours), reversed(second.colours), strict=False):
        if ours is not theirs:  # 4.3.6
            return theirs, Reason(Why.COLOURS_EXCHANGED)
    return None


def _by_last_colour(first: Team, second: Team) -> tuple[Colour, Reason]:
    if first.colours:  # 4.3.8
        return first.colours[-1].other, Reason(Why.COLOUR_ALTERNATED, (first.number,))
    return second.colours[-1], Reason(Why.COLOUR_ALTERNATED, (second.number,))  # 4.3.9


def _other(colour: Colour | None) -> Colour:
    return Colour.BLACK if colour is Colour.WHITE else Colour.WHITE
