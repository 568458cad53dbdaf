"""The ladder: each place has a value, and every round is counted again as the values move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from pairing.history import History, Player, Record
from pairing.keizer.rules import Rules, rules_of
from pairing.places import POINTS, Standing, shared_places
from pairing.scoring import DRAWS, WINS, Outcome

_MOST_PASSES = 10  # in one round: the order need not ever settle
# Of the opponent's value. A postponed game counts for nothing until it is played.
_HALVES = dict.fromkeys(WINS | {Outcome.FORFEIT_WIN}, 2) | dict.fromkeys(
    DRAWS - {Outcome.POSTPONED}, 1
)
_ABSENCES = frozenset({Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FORFEIT_LOSS})


@dataclass(frozen=True)
class Ladder:
    """The position after some rounds. Players go by their pairing numbers."""

    rounds: int  # up to the last one in which anything counts
    order: tuple[int, ...]  # best first
    values: Mapping[int, int]  # those that the scores were counted with
    scaled_scores: Mapping[int, int]  # whole numbers, which are quick to add and to sort
    scale: int

    def score(self, number: int) -> Fraction:
        return Fraction(self.scaled_scores[number], self.scale)

    def standings(self, unranked: frozenset[int] = frozenset()) -> tuple[Standing, ...]:
        """Equal scores share a place. `unranked` players come last, and keep their values."""
        ranked = [number for number in self.order if number not in unranked]
        places = shared_places([self.scaled_scores[number] for number in ranked])
        lines = [
            Standing(number, place, self.score(number), (), POINTS if below != place else None)
            for number, place, below in zip(ranked, places, places[1:] + places[-1:], strict=True)
        ]
        outside = (Standing(n, None, self.score(n), (), None) for n in self.order if n in unranked)
        return (*lines, *outside)


@dataclass(frozen=True, slots=True)
class Term:
    """What one round adds to a score: `share` of `value`."""

    round: int
    record: Record
    share: Fraction
    value: int
    is_own_value: bool  # else it is the opponent's
    is_over_limit: bool = False  # an absence after the last one that earns anything

    @property
    def amount(self) -> Fraction:
        return self.share * self.value


def ladders(history: History) -> list[Ladder]:
    """The ladder at the start, and after each round."""
    rules, players = rules_of(history), history.players
    shares = (rules.bye, rules.duty, rules.notice, rules.absence)
    scale = lcm(2, *(share.denominator for share in shares))
    top = rules.top_value(len(players))
    by_place = [max(top - place, 1) for place in range(len(players))]
    order = [player.number for player in players]
    own = dict.fromkeys(order, scale if rules.own_value else 0)  # the share of one's own value
    halves: dict[int, list[int]] = {n: [] for n in order}  # an opponent for each half point
    shares_by_round = {player.number: own_shares(player, rules) for player in players}

    def count(rounds: int, order: list[int]) -> Ladder:
        for _pass in range(_MOST_PASSES):
            values = dict(zip(order, by_place, strict=True))
            value_of, half = values.__getitem__, scale // 2
            scores = {n: own[n] * values[n] + half * sum(map(value_of, halves[n])) for n in order}
            before, order = order, sorted(order, key=scores.__getitem__, reverse=True)
            if order == before:
                break
        return Ladder(rounds, tuple(order), values, scores, scale)

    found = [count(0, order)]
    for index in range(history.rounds):
        for player in players:
            record, (share, _over) = player.records[index], next(shares_by_round[player.number])
            if share:
                own[player.number] += share.numerator * scale // share.denominator
            elif record.opponent:
                halves[player.number] += [record.opponent] * _HALVES.get(record.outcome, 0)
        has_begun = any(p.records[index].outcome is not Outcome.PENDING for p in players)
        found.append(count(index + 1, list(found[-1].order)) if has_begun else found[-1])
    return found


def working(history: History, ladder: Ladder, number: int) -> list[Term]:
    """A term for each round. With the player's own value, if that counts, they make the score."""
    player, terms = history.by_number[number], []
    rounds = zip(player.records, own_shares(player, rules_of(history)), strict=True)
    for index, (record, (share, is_over)) in enumerate(list(rounds)[: ladder.rounds], 1):
        if share is None and record.opponent:
            won = Fraction(_HALVES.get(record.outcome, 0), 2)
            terms.append(Term(index, record, won, ladder.values[record.opponent], False))
        else:
            value = ladder.values[number]
            terms.append(Term(index, record, share or Fraction(0), value, True, is_over))
    return terms


def own_shares(player: Player, rules: Rules) -> Iterator[tuple[Fraction | None, bool]]:
    """For each round: its share of the player's own value, and whether the limit took that away."""
    absences = 0
    for record in player.records:
        share = rules.share(record.outcome)
        if rules.most_absences is not None and share and record.outcome in _ABSENCES:
            absences += 1
            if absences > rules.most_absences:
                yield Fraction(0), True
                continue
        yield share, False
