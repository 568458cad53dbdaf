"""The players to be paired, as seats in a list, and the graphs of who may meet whom."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from pairing.club.graph import Graph, Matcher, Table, bit_set
from pairing.history import History, Player
from pairing.matching import bits
from pairing.pairs import Concession
from pairing.scoring import FORFEITS, Outcome


class Field:
    """Seat n is `players[n]`. An odd field has one seat more, whose opponent gets the bye."""

    def __init__(self, history: History, players: Sequence[Player]) -> None:
        self.history = history
        self.players = players
        self.seat_of = {player.number: seat for seat, player in enumerate(players)}
        self.bye = len(players) if len(players) % 2 else None
        self.size = len(players) + len(players) % 2
        self.everyone = (1 << self.size) - 1
        self.player_seats = (1 << len(players)) - 1

    @cached_property
    def scores(self) -> list[int]:
        return [self.history.score(player) for player in self.players]

    @cached_property
    def score_groups(self) -> dict[int, int]:
        groups: dict[int, int] = {}
        for seat, score in enumerate(self.scores):
            groups[score] = groups.get(score, 0) | 1 << seat
        return groups

    @cached_property
    def byes_had(self) -> list[int]:
        return [
            [record.outcome for record in player.records].count(Outcome.ALLOCATED_BYE)
            for player in self.players
        ]

    @cached_property
    def no_rematch(self) -> Graph:
        """Every table that is not a rematch."""
        return self.avoiding(map(self._seats, self._opponents))

    @cached_property
    def legal(self) -> Graph:
        """Every table that needs no concession: no rematch, and the bye for the fewest byes."""
        if self.bye is None:
            return self.no_rematch
        fewest = min(self.byes_had)
        due = bit_set(seat for seat, byes in enumerate(self.byes_had) if byes == fewest)
        return self.with_bye_for(self.no_rematch, due)

    @cached_property
    def not_forbidden(self) -> Graph:
        """Every table whose two players are not to be kept apart."""
        barred = [0] * len(self.players)
        for rule in self.history.forbidden:
            if rule.holds_in(self.history.rounds + 1):
                group = self._seats(rule.players)
                for seat in bits(group):
                    barred[seat] |= group
        return self.avoiding(barred)

    @cached_property
    def no_forfeit_repeat(self) -> Graph:
        return self.avoiding(
            self._seats(record.opponent for record in player.records if record.outcome in FORFEITS)
            for player in self.players
        )

    def rematch_limits(self) -> list[Graph]:
        """For n = 2, 3, ...: the tables played fewer than n times. They spread rematches evenly."""
        counts = [Counter(opponents) for opponents in self._opponents]
        most = max(max(count.values(), default=0) for count in counts)
        return [
            self.avoiding(self._seats(n for n in count if count[n] >= times) for count in counts)
            for times in range(2, most + 1)
        ]

    def concession_needed(self) -> Concession:
        if Matcher(self.legal).can_pair(self.everyone):
            return Concession.NONE
        if Matcher(self.no_rematch).can_pair(self.everyone):
            return Concession.SECOND_BYE
        return Concession.REMATCH

    def avoiding(self, barred: Iterable[int]) -> Graph:
        """Every table but those `barred`, which holds a set of seats for each player."""
        graph = [self.everyone & ~(seats | 1 << seat) for seat, seats in enumerate(barred)]
        return graph if self.bye is None else [*graph, self.player_seats]

    def with_bye_for(self, graph: Graph, seats: int) -> Graph:
        count = len(self.players)
        rows = (graph[n] & self.player_seats | (seats >> n & 1) << count for n in range(count))
        return [*rows, seats]

    def games(self, tables: Iterable[Table]) -> list[Table]:
        """The tables without the bye, in list order, each with its higher player first."""
        return sorted((min(table), max(table)) for table in tables if self.bye not in table)

    def bye_receiver(self, tables: Iterable[Table]) -> int | None:
        return next((min(table) for table in tables if self.bye in table), None)

    @cached_property
    def _opponents(self) -> list[list[int | None]]:
        return [[r.opponent for r in player.records if r.played] for player in self.players]

    def _seats(self, numbers: Iterable[int | None]) -> int:
        return bit_set(self.seat_of[number] for number in numbers if number in self.seat_of)
