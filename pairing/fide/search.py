"""Pair the brackets from the top down, each on as small a graph as gives the exact answer.

A bracket's candidates are the perfect matchings of all unpaired players. A smaller graph leaves out
the lower score groups, and matches whoever is left over to a placeholder that anyone may meet. Its
best candidate is at least as good as the true best. So if that candidate is just as good in the
whole field, it is the answer. If not, the bracket is paired again on a larger graph.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pairing.errors import NoLegalPairingError
from pairing.fide import criteria
from pairing.fide.bracket import Bracket, Candidate
from pairing.fide.field import Field
from pairing.fide.order import first_candidate
from pairing.matching import BestMatchings, EdgeCost, Matching, bits


def pair_brackets(field: Field) -> Iterator[tuple[Bracket, Candidate]]:
    """Art. 1.9.2. The last candidate's downfloater, if it has one, gets the bye."""
    search = _Search(field)
    groups = list(field.scoregroups.values())
    moved_down = 0
    for residents, next_residents in zip(groups, [*groups[1:], 0], strict=True):
        gets_bye = bool(search.bye_for(moved_down | residents))
        bracket = Bracket(field, moved_down, residents, next_residents, gets_bye)
        candidate = search.pair(bracket)
        yield bracket, candidate
        moved_down = candidate.downfloaters


class _Search:
    def __init__(self, field: Field) -> None:
        self._bye = len(field.players)  # one more vertex: whoever is matched to it has the bye
        self._unpaired = _complete_pairing(field)  # always perfect, which is C4

    def bye_for(self, players: int) -> int:
        """The bye's vertex as a set, if it must go to one of these players; else nothing."""
        eligible = self._unpaired.neighbours[self._bye]
        return 1 << self._bye if eligible & players else 0

    def pair(self, bracket: Bracket) -> Candidate:
        neighbours = self._unpaired.neighbours
        if not any(neighbours[resident] & bracket.players for resident in bits(bracket.residents)):
            return Candidate([], [], bracket.residents, bracket.players)  # the only candidate
        candidate = (
            self._pair_alone(bracket)
            or self._pair_with_next_scoregroup(bracket)
            or _choose(bracket, _apply_c6_to_c8(bracket, self._unpaired.copy()))
        )
        self._unpaired.remove(bracket.players ^ candidate.downfloaters)
        return candidate

    def _pair_alone(self, bracket: Bracket) -> Candidate | None:
        """Try the bracket alone, assuming that any downfloaters are ideal for the next bracket."""
        bracket, floating = self._without_certain_floaters(bracket, bracket.residents)
        players = bracket.players
        neighbours = self._graph(bracket)
        vertices = players | self.bye_for(players)
        left_over = Matching(neighbours, vertices).unmatched.bit_count()
        best = BestMatchings(_with_placeholders(neighbours, vertices, players, left_over))
        best.minimise(criteria.downfloater_scores(bracket))  # C6 holds: all placeholders are used
        candidate = _choose(bracket, best, floating)
        paired = players & ~candidate.downfloaters
        if candidate.downfloaters and bracket.next_residents:
            ideal = self._ideal_next_bracket(bracket, candidate.downfloaters)
            return candidate if ideal is not None and self._completes(paired | ideal) else None
        return candidate if self._completes(paired) else None

    def _ideal_next_bracket(self, bracket: Bracket, downfloaters: int) -> int | None:
        """Who is paired if only the bye and an odd resident leave the next bracket unpaired."""
        players = downfloaters | bracket.next_residents
        vertices = players | self.bye_for(players)
        odd = vertices.bit_count() % 2
        matching = _with_placeholders(
            self._unpaired.neighbours, vertices, bracket.next_residents, odd
        )
        if not matching.perfect:
            return None
        return vertices ^ BestMatchings(matching).matched_into(vertices, ~vertices)

    def _pair_with_next_scoregroup(self, bracket: Bracket) -> Candidate | None:
        """Try it with the next score group, assuming that their downfloaters can all be paired."""
        residents = bracket.residents | bracket.next_residents
        bye = self.bye_for(bracket.moved_down | residents)
        if bracket.moved_down | residents | bye == self._unpaired.vertices:
            return None
        bracket, floating = self._without_certain_floaters(bracket, residents)
        players = bracket.moved_down | residents
        neighbours = self._graph(bracket)
        vertices = players | bye
        # Pairing the two groups separately leaves this many over. The best pairing leaves no more.
        groups = bracket.players, bracket.next_residents
        enough = bool(bye) + sum(Matching(neighbours, g).unmatched.bit_count() for g in groups)
        matching = _with_placeholders(neighbours, vertices, players, enough, may_meet=True)
        best = _apply_c6_to_c8(bracket, matching)
        # C8 has fixed how many placeholders are used, and they are alike: the rest only slow us.
        placeholders = matching.vertices ^ vertices
        used = best.matched_into(placeholders, vertices)
        best.minimise([EdgeCost(used, placeholders), EdgeCost(placeholders ^ used, vertices)])
        candidate = _choose(bracket, best, floating)
        paired = vertices ^ best.matched_into(vertices, ~vertices)
        return candidate if self._completes(paired) else None

    def _without_certain_floaters(self, bracket: Bracket, residents: int) -> tuple[Bracket, int]:
        """Set aside the moved-down players whom no best candidate pairs with these residents.

        A resident who may meet more of them than can all be paired always has one free. Taking
        one with a lower score instead would be worse by C7 or C8.
        """
        neighbours, moved_down = self._unpaired.neighbours, bracket.moved_down
        groups = [group for group in bracket.field.scoregroups.values() if group & moved_down]
        most_paired = residents.bit_count() + 1  # with the bye
        floating = moved_down & ~neighbours[self._bye]
        for resident in bits(residents):
            if not floating:
                return bracket, 0
            choice = 0
            for group in groups:
                choice |= neighbours[resident] & moved_down & group
                if choice.bit_count() >= most_paired:
                    break
            floating &= ~choice
        gets_bye = bracket.gets_bye and not floating  # C9 cannot choose if they must float
        return replace(bracket, moved_down=moved_down ^ floating, gets_bye=gets_bye), floating

    def _graph(self, bracket: Bracket) -> list[int]:
        neighbours = list(self._unpaired.neighbours)
        for player in bits(bracket.moved_down):  # art. 3.2: they do not meet each other
            neighbours[player] &= ~bracket.moved_down
        return neighbours

    def _completes(self, paired: int) -> bool:
        rest = self._unpaired.copy()
        rest.remove(paired)
        return rest.perfect


def _complete_pairing(field: Field) -> Matching:
    """Any pairing that keeps C1 to C3 and gives the bye to the lowest score it can (C5)."""
    neighbours = [*field.compatible, 0]
    if len(field.players) % 2 == 0:
        matching = Matching(neighbours, field.everyone)
        if matching.perfect:
            return matching
    else:
        for group in reversed(field.scoregroups.values()):
            if eligible := group & field.may_have_bye:
                matching = _with_placeholders(field.compatible, field.everyone, eligible, 1)
                if matching.perfect:
                    return matching
    raise NoLegalPairingError


def _with_placeholders(
    graph: Sequence[int], vertices: int, players: int, count: int, *, may_meet: bool = False
) -> Matching:
    """Match `vertices` and `count` new vertices, which any of `players` may meet."""
    placeholders = (1 << count) - 1 << len(graph)
    neighbours = list(graph)
    if count:
        for player in bits(players):
            neighbours[player] |= placeholders
    neighbours += [
        players | (placeholders ^ 1 << new if may_meet else 0) for new in bits(placeholders)
    ]
    return Matching(neighbours, vertices | placeholders)


def _apply_c6_to_c8(bracket: Bracket, matching: Matching) -> BestMatchings:
    """Apply C6 to C8 on a graph that holds the next scoregroup."""
    best = BestMatchings(matching)
    best.minimise(criteria.downfloaters(bracket))
    best.minimise(criteria.downfloater_scores(bracket))
    for costs in criteria.next_bracket(bracket):
        best.minimise(costs)
    return best


def _choose(bracket: Bracket, best: BestMatchings, floating: int = 0) -> Candidate:
    """Apply C9 to C21, then the order of generation. `floating` were left out of the graph."""
    if bracket.gets_bye and best.matched_into(bracket.players, bracket.below).bit_count() == 1:
        best.minimise(criteria.unplayed_rounds_of_bye(bracket))
    for costs in (*criteria.colours(bracket), *criteria.repeated_floats(bracket)):
        best.minimise(costs)
    candidate = first_candidate(bracket, best)
    return replace(candidate, downfloaters=candidate.downfloaters | floating)
