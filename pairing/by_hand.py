"""Pairs that an arbiter makes by hand: their colours, their boards, and the rules they break.

Each history here is the position before the round in question.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import chain, count

from pairing.colours import allocate, colours_by_number, preference
from pairing.history import History
from pairing.pairs import Bye, Pair, Pairing, Reason, Why
from pairing.scoring import Colour, Outcome

BREACHES = frozenset(
    {Why.REMATCH, Why.EARLY_REMATCH, Why.NOT_KEPT_APART, Why.COLOUR_BREACH, Why.SECOND_BYE}
)
# These are about the two players alone, so they hold whoever else was being paired.
_ABOUT_THE_TWO = frozenset(
    {Why.SAME_SCORE, Why.FLOAT, Why.ACCELERATED, Why.COLOUR_DUE, Why.COLOUR_YIELDED}
    | {Why.WHITE_BY_REVERSAL, Why.WHITE_BY_BALANCE, Why.WHITE_AFTER_BLACK, Why.WHITE_AS_LOWER}
    | {Why.BOTH_COLOURS, Why.STARTS_WITH_BLACK}
    | {Why.UPFLOAT, Why.COLOUR_DIFFERENCE, Why.COLOURS_EXCHANGED, Why.COLOUR_ALTERNATED}
)


def meeting_breaches(history: History, white: int, black: int) -> tuple[Reason, ...]:
    """The rules that these two break by meeting, whatever their colours."""
    reasons = []
    if any(r.played and r.opponent == black for r in history.by_number[white].records):
        reasons.append(Reason(Why.REMATCH))
    rules = (rule for rule in history.forbidden if rule.holds_in(history.rounds + 1))
    if any({white, black} <= rule.players for rule in rules):
        reasons.append(Reason(Why.NOT_KEPT_APART))
    return tuple(reasons)


def pair_as_given(history: History, white: int, black: int) -> Pair:
    """The pair with these colours. Its reasons are the rules that it breaks."""
    reasons = list(meeting_breaches(history, white, black))
    if history.legs > 1:  # each has both colours
        return Pair(white, black, tuple(reasons))
    for number, colour in zip((white, black), Colour, strict=True):
        pref = preference(history.by_number[number])
        # A colour that corrects an earlier breach is not a new breach.
        if colour is not pref.colour and (pref.third_running(colour) or pref.unbalanced_by(colour)):
            reasons.append(Reason(Why.COLOUR_BREACH, (number,)))
    return Pair(white, black, tuple(reasons))


def pair_with_due_colours(history: History, first: int, second: int) -> Pair:
    """The pair with the colours of C.04.3 art. 5, the reasons for them, and what it breaks."""
    players = history.by_number
    higher, lower = sorted((first, second), key=lambda n: (-history.score(players[n]), n))
    by_number = colours_by_number(history).get(higher, history.initial_colour)
    prefs = preference(players[higher]), preference(players[lower])
    pair = allocate(higher, lower, prefs, by_number)
    colour_reasons = tuple(reason for reason in pair.reasons if reason.why not in BREACHES)
    breaches = pair_as_given(history, pair.white, pair.black).reasons
    return Pair(pair.white, pair.black, colour_reasons + breaches)


def bye_as_given(history: History, number: int, *, fide_rules: bool) -> Bye:
    """The bye for this player, marked `SECOND_BYE` if the rules bar them from it.

    FIDE also bars anyone who has scored a win's points without playing (C.04.1 art. 4).
    """
    barring_outcomes = {Outcome.ALLOCATED_BYE}
    if fide_rules:
        barring_outcomes |= {Outcome.FORFEIT_WIN, Outcome.FULL_BYE}
    second = any(record.outcome in barring_outcomes for record in history.by_number[number].records)
    return Bye(number, reasons=(Reason(Why.SECOND_BYE),) if second else ())


def among_the_rest(
    history: History,
    pairs: Sequence[Pair],
    byes: Sequence[Bye],
    as_given: Callable[[History, int, int], Pair] = pair_as_given,
) -> Pairing:
    """What a system made of part of the field, with only the reasons that hold for all of it.

    The system took the part for the whole: its lowest-placed player may be the leader.
    """
    rest = (Reason(Why.AMONG_THE_REST),)
    explained = []
    for pair in pairs:
        own = tuple(reason for reason in pair.reasons if reason.why in _ABOUT_THE_TWO)
        broken = as_given(history, pair.white, pair.black).reasons
        explained.append(Pair(pair.white, pair.black, rest + own + broken))
    return Pairing(
        tuple(explained), tuple(Bye(b.player, b.outcome, rest + b.reasons) for b in byes)
    )


def boards_for_new_pairs(
    fixed: Sequence[Sequence[int]], taken: Collection[int], freed: Sequence[int], first: int
) -> list[int]:
    """A board for each new pair, given its players' fixed boards. Boards in `taken` are kept.

    A fixed board comes first, then those just `freed`, then the lowest free from `first` up.
    """
    used = set(taken)
    claimed = {}
    for index, wanted in enumerate(fixed):
        if board := min((board for board in wanted if board not in used), default=None):
            claimed[index] = board
            used.add(board)
    free = (board for board in chain(freed, count(first)) if board not in used)
    for index in range(len(fixed)):
        if index not in claimed:
            claimed[index] = next(free)
            used.add(claimed[index])
    return [claimed[index] for index in range(len(fixed))]
