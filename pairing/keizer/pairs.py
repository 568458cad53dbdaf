"""A Keizer round: down the ladder, each meets the next one whom they have not met lately."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pairing.errors import ResultsMissingError, TooFewPlayersError
from pairing.history import History, Player
from pairing.keizer.ladder import ladders
from pairing.keizer.rules import rules_of
from pairing.matching import BestMatchings, EdgeCost, Matching, bits, lowest
from pairing.pairs import Bye, Pair, Pairing, Reason, Why
from pairing.scoring import Colour, Outcome


def pair_keizer(history: History) -> Pairing:
    """The next round. Any two or more can be paired: the gap between rematches gives way."""
    for index in range(history.rounds):
        if any(player.records[index].outcome is Outcome.PENDING for player in history.players):
            raise ResultsMissingError(index + 1)
    present = [history.by_number[n] for n in ladders(history)[-1].order if n not in history.absent]
    if len(present) < 2:
        raise TooFewPlayersError
    byes = [_bye(present)] if len(present) % 2 else []
    field = _Field(history, [p for p in present if not byes or p.number != byes[0].player])
    best, pairs = field.best_matchings(), []
    while waiting := best.vertices:
        high = lowest(waiting)
        low = best.take_lowest(high)
        higher, lower = field.players[high], field.players[low]
        reasons = field.reasons(high, low, waiting)
        pair = _with_colours(higher, lower)
        broken = _broken(history, higher, lower)
        pairs.append(Pair(pair.white, pair.black, reasons + pair.reasons + broken))
    return Pairing(tuple(pairs), tuple(byes))


def pair_by_hand(history: History, first: int, second: int, *, due_colours: bool) -> Pair:
    """The organiser's pair, with the rules that it breaks. Else `first` has White."""
    pair = Pair(first, second)
    if due_colours:
        both = sorted((first, second), key=ladders(history)[-1].order.index)
        pair = _with_colours(*map(history.by_number.__getitem__, both))
    broken = _broken(history, history.by_number[first], history.by_number[second])
    return Pair(pair.white, pair.black, pair.reasons + broken)


def bye_by_hand(history: History, number: int) -> Bye:
    """Marked `SECOND_BYE` if someone who is present has had fewer."""
    had = _byes_had(history.by_number[number])
    out_of_turn = any(_byes_had(player) < had for player in history.present)
    return Bye(number, reasons=(Reason(Why.SECOND_BYE),) if out_of_turn else ())


class _Field:
    """Seat n is `players[n]`, from the top of the ladder. A set of seats is an integer."""

    def __init__(self, history: History, players: Sequence[Player]) -> None:
        self.players = players
        seat_of = {player.number: seat for seat, player in enumerate(players)}
        self._gap = rules_of(history).gap
        # By the number of rounds between then and now: whom each seat last met then.
        self._met: list[list[EdgeCost]] = [[] for _ in range(min(self._gap, history.rounds))]
        self._recent = [0] * len(players)
        for seat, player in enumerate(players):
            for met, record in zip(self._met, reversed(player.records), strict=False):
                other = seat_of.get(record.opponent or 0) if record.played else None
                if other is not None and not self._recent[seat] >> other & 1:
                    self._recent[seat] |= 1 << other
                    if seat < other:
                        met.append(EdgeCost(1 << seat, 1 << other))
        self._apart = [0] * len(players)
        groups = []
        for rule in history.forbidden:
            if rule.holds_in(history.rounds + 1):
                group = sum(1 << seat_of[number] for number in rule.players if number in seat_of)
                groups.append(group)
                for seat in bits(group):
                    self._apart[seat] |= group
        self._groups = [EdgeCost(group, group) for group in groups]

    def best_matchings(self) -> BestMatchings:
        """Those that shorten the gap as little as possible, and then for as few as possible."""
        early = [edge for met in self._met for edge in met]
        best = self._narrowed([early])
        if not _uses(best, early):
            return best
        best, shortest = self._narrowed([]), 0
        for shortest, met in enumerate(self._met):  # noqa: B007  # it is used after the loop
            best.minimise(met)
            if _uses(best, met):
                break
        too_short = [edge for met in self._met[:shortest] for edge in met]
        shortening = [
            edge._replace(cost=self._gap - between)
            for between, met in enumerate(self._met)
            for edge in met
        ]
        return self._narrowed([too_short, early, shortening])

    def reasons(self, high: int, low: int, waiting: int) -> tuple[Reason, ...]:
        """Why `high` meets `low`, and none of those `waiting` between them."""
        between = waiting & (1 << low) - 1 & ~(1 << high)
        apart = between & self._apart[high]
        recent = between & self._recent[high] & ~apart
        passed_over = (
            (Why.PASSED_AS_RECENT, recent),
            (Why.PASSED_AS_APART, apart),
            (Why.PASSED_FOR_THE_REST, between & ~apart & ~recent),
        )
        return tuple(
            Reason(why, tuple(self.players[seat].number for seat in (high, *bits(seats))))
            for why, seats in ((Why.NEXT_ON_LADDER, 1 << low), *passed_over)
            if seats
        )

    def _narrowed(self, criteria: Iterable[list[EdgeCost]]) -> BestMatchings:
        """Keeping players apart comes before every criterion."""
        everyone = (1 << len(self.players)) - 1
        best = BestMatchings(Matching([everyone ^ 1 << seat for seat in bits(everyone)]))
        for costs in (self._groups, *criteria):
            best.minimise(costs)
        return best


def _uses(best: BestMatchings, edges: Iterable[EdgeCost]) -> bool:
    return any(edge.second >> best.partner(lowest(edge.first)) & 1 for edge in edges)


def _byes_had(player: Player) -> int:
    return sum(record.outcome is Outcome.ALLOCATED_BYE for record in player.records)


def _bye(present: Sequence[Player]) -> Bye:
    taker = min(reversed(present), key=_byes_had)
    below = tuple(player.number for player in present[present.index(taker) + 1 :])
    passed_over = (Reason(Why.BYE_HAD_MORE, below),) if below else ()
    return Bye(taker.number, reasons=(Reason(Why.BYE_FEWEST), *passed_over))


def _broken(history: History, one: Player, other: Player) -> tuple[Reason, ...]:
    within_gap = one.records[max(history.rounds - rules_of(history).gap, 0) :]
    rules = (rule for rule in history.forbidden if rule.holds_in(history.rounds + 1))
    broken = {
        Why.EARLY_REMATCH: any(r.played and r.opponent == other.number for r in within_gap),
        Why.NOT_KEPT_APART: any({one.number, other.number} <= rule.players for rule in rules),
    }
    return tuple(Reason(why) for why, is_broken in broken.items() if is_broken)


def _with_colours(higher: Player, lower: Player) -> Pair:
    def pair(why: Why, *, higher_is_white: bool) -> Pair:
        white, black = (higher, lower) if higher_is_white else (lower, higher)
        return Pair(white.number, black.number, (Reason(why, (white.number,)),))

    if met := [r.colour for r in higher.records if r.played and r.opponent == lower.number]:
        return pair(Why.WHITE_BY_REVERSAL, higher_is_white=met[-1] is Colour.BLACK)
    colours = [[r.colour for r in p.records if r.played and r.colour] for p in (higher, lower)]
    own, other = (2 * each.count(Colour.WHITE) - len(each) for each in colours)
    if own != other:
        return pair(Why.WHITE_BY_BALANCE, higher_is_white=own < other)
    had_black = [each[-1:] == [Colour.BLACK] for each in colours]
    if had_black[0] != had_black[1]:
        return pair(Why.WHITE_AFTER_BLACK, higher_is_white=had_black[0])
    return pair(Why.WHITE_AS_LOWER, higher_is_white=False)
