"""The quality criteria (C.04.3 art. 2.4), each as costs on the pairs that break it.

A downfloater is a player matched to someone outside the bracket, so a float has a cost like any
other pair.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

from pairing.colours import Preference, Strength, colour_of_higher
from pairing.fide.bracket import Bracket
from pairing.fide.field import Floats
from pairing.matching import EdgeCost, bits
from pairing.scoring import Colour


def downfloaters(bracket: Bracket) -> list[EdgeCost]:
    """C6 (art. 2.4.1)."""
    return [EdgeCost(bracket.players, bracket.below)]


def downfloater_scores(bracket: Bracket) -> list[EdgeCost]:
    """C7 (art. 2.4.2). C6 has fixed the number of downfloaters, so residents need no cost."""
    return _highest_scores_first(bracket, bracket.moved_down, bracket.below)


def next_bracket(bracket: Bracket) -> Iterator[list[EdgeCost]]:
    """C8 (art. 2.4.3): C6, then C7, of the following bracket."""
    both = bracket.players | bracket.next_residents
    yield [EdgeCost(both, ~both)]
    yield _highest_scores_first(bracket, bracket.players, ~both)


def unplayed_rounds_of_bye(bracket: Bracket) -> list[EdgeCost]:
    """C9 (art. 2.4.4), for a bracket whose only downfloater gets the bye."""
    by_count: dict[int, int] = defaultdict(int)
    for rank in bits(bracket.players & bracket.field.may_have_bye):
        by_count[bracket.field.unplayed_rounds[rank]] |= 1 << rank
    fewest = min(by_count)
    return [EdgeCost(group, bracket.below, count - fewest) for count, group in by_count.items()]


def colours(bracket: Bracket) -> Iterator[list[EdgeCost]]:
    """C10 to C13 (art. 2.4.5-2.4.8)."""
    if bracket.players & bracket.field.topscorers:
        yield _topscorer_breaches(bracket, Preference.unbalanced_by)  # C10
        yield _topscorer_breaches(bracket, Preference.third_running)  # C11
    yield [_preference_denied(bracket, colour) for colour in Colour]  # C12
    yield [_strong_preference_denied(bracket, colour) for colour in Colour]  # C13


def repeated_floats(bracket: Bracket) -> Iterator[list[EdgeCost]]:
    """C14 to C21 (art. 2.4.9-2.4.16): how many players repeat a float, then their score gaps."""
    recent = bracket.field.last_round, bracket.field.round_before
    for floats in recent:
        yield [EdgeCost(bracket.residents & floats.down, bracket.below)]  # C14, C16
        yield [EdgeCost(bracket.residents & floats.up, bracket.moved_down)]  # C15, C17
    for floats in recent:
        yield _repeated_downfloat_gaps(bracket, floats)  # C18, C20
        yield _repeated_upfloat_gaps(bracket, floats)  # C19, C21


def _repeated_downfloat_gaps(bracket: Bracket, floats: Floats) -> list[EdgeCost]:
    """The gap of a moved-down player who stays unpaired is wider than that of any paired one."""
    return _highest_scores_first(bracket, bracket.moved_down & floats.down, bracket.below)


def _repeated_upfloat_gaps(bracket: Bracket, floats: Floats) -> list[EdgeCost]:
    return _highest_scores_first(bracket, bracket.moved_down, bracket.residents & floats.up)


def _preference_denied(bracket: Bracket, colour: Colour) -> EdgeCost:
    wanting = bracket.players & sum(bracket.field.by_preference[colour, s] for s in Strength)
    return EdgeCost(wanting, wanting)


def _strong_preference_denied(bracket: Bracket, colour: Colour) -> EdgeCost:
    strong = bracket.players & bracket.field.by_preference[colour, Strength.STRONG]
    absolute = bracket.players & bracket.field.by_preference[colour, Strength.ABSOLUTE]
    return EdgeCost(strong, strong | absolute)


def _topscorer_breaches(
    bracket: Bracket, breaks: Callable[[Preference, Colour], bool]
) -> list[EdgeCost]:
    """Each pair with a topscorer costs one for each player who would get a colour that `breaks`."""
    field = bracket.field
    # Group players by colour difference and last two colours. Older colours and rank only choose
    # between two players whose breach would be the same, so they cannot change the cost.
    alike: dict[object, int] = defaultdict(int)
    for rank in bits(bracket.players):
        pref = field.preferences[rank]
        alike[pref.difference, pref.played[-2:], field.topscorers >> rank & 1] |= 1 << rank
    kinds = [(group, field.preferences[group.bit_length() - 1]) for group in alike.values()]
    return [
        EdgeCost(first, second, breaks(pref, colour) + breaks(other, colour.other))
        for (first, pref), (second, other) in combinations_with_replacement(kinds, 2)
        if (first | second) & field.topscorers and (colour := colour_of_higher(pref, other))
    ]


def _highest_scores_first(bracket: Bracket, players: int, targets: int) -> list[EdgeCost]:
    """Costs for `players` meeting `targets`, where one score outweighs all those below it."""
    costs, cost = [], 1
    while players:
        field = bracket.field
        group = players & field.scoregroups[field.scores[players.bit_length() - 1]]
        costs.append(EdgeCost(group, targets, cost))
        cost *= group.bit_count() + 1
        players ^= group
    return costs
