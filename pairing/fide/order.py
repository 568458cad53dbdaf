"""Of the candidates that are best on every criterion, the one generated first (C.04.3 art. 4)."""

from pairing.fide.bracket import Bracket, Candidate
from pairing.matching import BestMatchings, EdgeCost, bits


def first_candidate(bracket: Bracket, best: BestMatchings) -> Candidate:
    """Take the candidate's pairs out of `best`."""
    _keep_first_moved_down(bracket, best)
    moved_down_pairs = _first_transposition(best, bracket.moved_down, bracket.residents)
    remainder = bracket.residents & best.vertices
    _keep_first_exchange(best, remainder)
    remainder_pairs = _first_transposition(best, remainder, remainder)
    return Candidate(moved_down_pairs, remainder_pairs, remainder, bracket.players & best.vertices)


def _keep_first_moved_down(bracket: Bracket, best: BestMatchings) -> None:
    """Art. 4.4: the earliest set of moved-down players. C7 has fixed how many of each score."""
    for scoregroup in bracket.field.scoregroups.values():
        group = scoregroup & bracket.moved_down
        places = best.matched_into(group, bracket.residents).bit_count()
        for player in bits(group):
            if not places:
                break
            best.prefer(player, bracket.residents)
            places -= bracket.residents >> best.partner(player) & 1


def _first_transposition(best: BestMatchings, players: int, targets: int) -> list[tuple[int, int]]:
    """Art. 4.2: each player of S1 in turn gets the highest-ranked opponent still possible."""
    return [
        (player, best.take_lowest(player))
        for player in bits(players)
        if best.vertices >> player & 1 and targets >> best.partner(player) & 1
    ]


def _keep_first_exchange(best: BestMatchings, remainder: int) -> None:
    """Art. 4.3: settle who is in S1, which holds the higher-ranked player of every pair.

    A player has left the original S1 if they float or meet a higher player of S1, and has entered
    it if they meet a lower player of S2.
    """
    ranks = list(bits(remainder))
    pairs = (len(ranks) - best.matched_into(remainder, ~remainder).bit_count()) // 2
    if not pairs:
        return
    s1 = remainder & (1 << ranks[pairs]) - 1
    s2 = remainder ^ s1
    best.minimise([EdgeCost(s1, ~s2), EdgeCost(s2, s2)])  # 4.3.1: the fewest players exchanged
    if best.matched_into(s1, ~s2):
        best.minimise(_exchange_costs(ranks, pairs, s1, s2))


def _exchange_costs(ranks: list[int], pairs: int, s1: int, s2: int) -> list[EdgeCost]:
    """Rank exchanges of equal size. Each rule's unit outweighs all of the rule after it."""
    size = len(ranks)
    leaving_unit = size << size
    sum_unit = leaving_unit * leaving_unit
    costs = []
    for place, rank in enumerate(ranks):
        higher = (1 << rank) - 1
        if place < pairs:
            distance = pairs - 1 - place  # 4.3.2: the smallest difference of sums
            order = ((1 << pairs - 1) - (1 << place)) * leaving_unit  # 4.3.3: the lowest leave
            partners = s1 & higher | ~(s1 | s2)
        else:
            distance = place - pairs
            order = (1 << size - pairs) - (1 << size - place)  # 4.3.4: the highest enter
            partners = s2 & ~higher
        costs.append(EdgeCost(1 << rank, partners, distance * sum_unit + order))
    return costs
