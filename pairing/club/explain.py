"""The reasons for each table and for the bye."""

from __future__ import annotations

from collections.abc import Iterator

from pairing.club.graph import Graph, Table, count_disallowed
from pairing.club.search import arrange
from pairing.club.systems import Dutch, System
from pairing.pairs import Bye, Reason, Why
from pairing.reasons import obstacle


class Explainer:
    """Compares the round with the textbook pairing, which ignores rematches and all other rules."""

    def __init__(self, system: System, natural: list[Table], tables: list[Table]) -> None:
        self._system = system
        self._field = field = system.field
        self._natural_games = set(field.games(natural))
        self._natural_bye = field.bye_receiver(natural)
        self._bye = field.bye_receiver(tables)
        playing = field.player_seats ^ (0 if self._bye is None else 1 << self._bye)
        self._textbook = dict(arrange(playing, system.next_to_pair, ()))
        self._textbook |= {b: a for a, b in self._textbook.items()}
        self._first_choice = {}
        for a, b in field.games(tables):
            self._first_choice[a] = next(system.opponents(a, playing ^ 1 << a))
            playing ^= 1 << a | 1 << b

    def game(self, high: int, low: int) -> tuple[Reason, ...]:
        return (
            *self._score_reasons(high, low),
            *self._departure_reasons(high, low),
            *self._breaches(high, low),
        )

    def bye(self) -> Bye | None:
        if self._bye is None:
            return None
        field = self._field
        reasons = tuple(self._bye_reasons(self._bye))
        return Bye(field.players[self._bye].number, reasons=reasons)

    def _score_reasons(self, high: int, low: int) -> Iterator[Reason]:
        field = self._field
        is_dutch = isinstance(self._system, Dutch)
        if not is_dutch and all(seat == self._bye for seat in range(high + 1, low)):
            yield Reason(Why.NEIGHBOURS)
        if field.scores[high] != field.scores[low]:
            yield self._reason(Why.FLOAT, high, low)
        elif field.history.rounds:
            yield Reason(Why.SAME_SCORE)
        elif is_dutch and self._textbook[high] == low:
            yield Reason(Why.FIRST_ROUND_HALVES)

    def _departure_reasons(self, high: int, low: int) -> Iterator[Reason]:
        if (high, low) not in self._natural_games:
            yield Reason(Why.LOOK_AHEAD)
        elif self._textbook[high] != low:
            missed = [(high, self._textbook[high]), (low, self._textbook[low])]
            if self._first_choice[high] != low:
                missed.append((high, self._first_choice[high]))
            obstacles = (found for table in missed for found in self._obstacle(table, (high, low)))
            yield next(obstacles, Reason(Why.REST_OF_FIELD))

    def _obstacle(self, missed: Table, game: Table) -> tuple[Reason, ...]:
        """The rule that `missed` would have broken and that `game`, paired instead, keeps."""
        field, system = self._field, self._system

        def avoided(graph: Graph) -> bool:
            return count_disallowed(graph, [missed]) > count_disallowed(graph, [game])

        return obstacle(
            *(field.players[seat].number for seat in missed),
            met=avoided(field.no_rematch),
            forbidden=avoided(field.not_forbidden),
            same_colour=isinstance(system, Dutch) and avoided(system.no_colour_clash),
        )

    def _breaches(self, high: int, low: int) -> Iterator[Reason]:
        if not self._field.no_rematch[high] >> low & 1:
            yield Reason(Why.REMATCH)
        if not self._field.not_forbidden[high] >> low & 1:
            yield Reason(Why.NOT_KEPT_APART)

    def _bye_reasons(self, seat: int) -> Iterator[Reason]:
        byes, order = self._field.byes_had, self._system.lowest_placed_first
        below = order[: order.index(seat)]
        passed_over = [other for other in below if byes[other] > byes[seat]]
        needed = [other for other in below if byes[other] <= byes[seat]]
        if needed:
            yield self._reason(Why.BYE_MOVED_UP, *needed)
        else:
            yield Reason(Why.BYE_LOWEST)
        if passed_over:
            yield self._reason(Why.BYE_PASSED_OVER, *passed_over)
        if seat != self._natural_bye:
            yield Reason(Why.LOOK_AHEAD)
        if byes[seat] > min(byes):
            yield Reason(Why.SECOND_BYE)

    def _reason(self, why: Why, *seats: int) -> Reason:
        return Reason(why, tuple(self._field.players[seat].number for seat in seats))
