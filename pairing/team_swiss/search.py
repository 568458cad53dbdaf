"""The bye, each bracket's upfloaters and its pairs (C.04.6 art. 3).

The rules list sets and pairings in order and take the best. Here none is listed: the perfect
matchings of a graph are narrowed down, one criterion at a time.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pairing.errors import NoLegalPairingError
from pairing.matching import BestMatchings, EdgeCost, Matching, bits
from pairing.scoring import Colour
from pairing.team_swiss.field import Field


class Bracket(NamedTuple):
    residents: int
    upfloaters: int
    spared: int  # those who would have floated up but for C7
    pairs: list[tuple[int, int]]  # each with its top team first


def bye_order(field: Field) -> list[int]:
    """Art. 3.4: the lowest score, then the most matches played, then the largest number."""
    teams = field.teams
    return sorted(
        bits(field.everyone), key=lambda i: (teams[i].score, -len(teams[i].opponents), -i)
    )


def choose_bye(field: Field) -> tuple[int | None, Matching]:
    """The team with the bye, if the field is odd, and a complete pairing of the others (C3)."""
    matching = Matching(field.compatible)
    if matching.perfect:
        return None, matching
    if matching.unmatched.bit_count() == 1:
        spare = matching.spare()
        for index in bye_order(field):
            if spare >> index & 1 and field.teams[index].may_have_bye:
                matching.remove(1 << index)
                return index, matching
    raise NoLegalPairingError


def pair_brackets(field: Field, unpaired: Matching) -> Iterator[Bracket]:
    """From the highest score down. `unpaired` is a perfect matching of those to be paired."""
    colour_costs = _colour_costs(field)
    for place, scoregroup in enumerate(field.scoregroups):
        if residents := scoregroup & unpaired.vertices:
            lower = [group & unpaired.vertices for group in field.scoregroups[place + 1 :]]
            upfloaters, spared = _upfloaters(field, unpaired, residents, lower)
            unpaired.remove(residents | upfloaters)
            criteria = [*colour_costs, [EdgeCost(upfloaters, residents & field.floaters)]]  # C10
            pairs = _pairs(field, residents | upfloaters, criteria)
            yield Bracket(residents, upfloaters, spared, pairs)


def _upfloaters(
    field: Field, unpaired: Matching, residents: int, lower: list[int]
) -> tuple[int, int]:
    """Art. 3.5: the best set, and the teams that C7 kept out of it.

    Two upfloaters never meet, as the set would then be legal without them. So a set is the
    lower teams that some complete pairing of `unpaired` gives to the residents.
    """
    below = unpaired.vertices ^ residents
    best = BestMatchings(unpaired.copy())
    best.minimise([EdgeCost(residents, below)])  # C4
    if not best.matched_into(below, residents):
        return 0, 0
    for group in reversed(lower):  # C5
        best.minimise([EdgeCost(residents, group)])
    # C6 passes or fails: the following scoregroup needs one upfloater at most.
    following, beyond = lower[0], below ^ lower[0]
    passing = best.copy()
    passing.minimise([EdgeCost(following, beyond)])
    if passing.matched_into(beyond, following).bit_count() <= 1:
        best = passing
    first = _first_set(best.copy(), residents, lower)
    if not first & field.floaters:
        return first, 0
    best.minimise([EdgeCost(residents, below & field.floaters)])  # C7
    chosen = _first_set(best, residents, lower)
    return chosen, first & field.floaters & ~chosen


def _first_set(best: BestMatchings, residents: int, lower: list[int]) -> int:
    """Art. 3.5.4: from each score, the smallest pairing numbers. C5 has settled how many."""
    chosen = 0
    for group in lower:
        wanted = best.matched_into(group, residents).bit_count()
        for index in bits(group):
            if (chosen & group).bit_count() == wanted:
                break
            best.prefer(index, residents)
            chosen |= best.matched_into(1 << index, residents)
    return chosen


def _colour_costs(field: Field) -> list[list[EdgeCost]]:
    """C8 and C9: pairs who want the same colour, and pairs who both want it strongly."""
    strong = field.those(lambda team: team.preference.strong)
    white = field.those(lambda team: team.preference.colour is Colour.WHITE)
    black = field.those(lambda team: team.preference.colour is Colour.BLACK)
    return [
        [EdgeCost(white & among, white & among), EdgeCost(black & among, black & among)]
        for among in (field.everyone, strong)
    ]


def _pairs(field: Field, bracket: int, criteria: list[list[EdgeCost]]) -> list[tuple[int, int]]:
    """Art. 3.6: of the best pairings, the one with the smallest tops, then opponents."""
    best = BestMatchings(Matching([each & bracket for each in field.compatible], bracket))
    for costs in criteria:
        best.minimise(costs)
    tops: list[int] = []
    for index in bits(bracket):
        if 2 * len(tops) == bracket.bit_count():
            break
        best.prefer(index, bracket & -(2 << index))
        if best.partner(index) > index:
            tops.append(index)
    return [(top, best.take_lowest(top)) for top in tops]
