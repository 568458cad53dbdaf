"""An arena as it stands: who is playing, who is waiting, and the games that are over.

An arena has no rounds to show, but its games are stored in rounds. Each goes in the first round
after the earlier games of its two players and of its board. So a player's games are in order,
nobody sits twice in a round, and a rating report can be written.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from copy import copy
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from django.utils.functional import cached_property

from pairing.history import Player
from pairing.seating import field_with_house_player
from tournaments.event.public_columns import public_row
from tournaments.event.sheet import Sheet
from tournaments.event.table import Side, Table
from tournaments.models import Game, Match, Round, Seat
from tournaments.text.results import PENDING

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.phase import Phase

_LATEST_RESULTS = 10


class Floor(Sheet):
    """Stands in for the current round: its `tables` are the games in play.

    It makes only the tables that are asked for, so its cost hardly grows with the evening.
    """

    def __init__(self, phase: Phase) -> None:
        last = phase.published[-1].round if phase.published else public_row(Round(number=1))
        super().__init__(phase, last, 1)
        self.number, self.seats = 1, []
        self._matches = self.event.rows.of(Match)

    def table(self, match: Match) -> Table:
        return self._sheets[match.round_id].table(match)

    @cached_property
    def _sheets(self) -> dict[int, Sheet]:
        return {sheet.round.pk: sheet for sheet in self.phase.published}

    @cached_property
    def _open(self) -> set[int]:
        return {g.match_id for g in self.event.rows.of(Game).values() if g.result == PENDING}

    @cached_property
    def tables(self) -> list[Table]:
        tables = (self.table(self._matches[pk]) for pk in self._open)
        return sorted(tables, key=lambda table: table.number)

    @cached_property
    def has_results(self) -> bool:
        return len(self._open) < len(self._matches)

    def place_of(self, entrant_id: int) -> Side | None:
        place = self.places.get(entrant_id)
        return place if isinstance(place, Side) else None

    @cached_property
    def whole(self) -> Floor:
        """With every game of the evening as its `tables`, in the order that they were paired."""
        whole = copy(self)
        whole.tables = [self.table(self._matches[pk]) for pk in sorted(self._matches)]
        return whole

    # People

    @cached_property
    def waiting(self) -> list[Competitor]:
        """Whoever has waited longest first. Of two who finished together, fewer games go first."""
        games = Counter(seat.entrant_id for seat in self.event.rows.of(Seat).values())

        def turn(competitor: Competitor) -> tuple[float, int]:
            since = competitor.entrant.free_since
            return since.timestamp() if since else 0, games[competitor.id]

        everyone = self.event.competitors.values()
        return sorted((c for c in everyone if c.is_here and c.id not in self.places), key=turn)

    @property
    def paused(self) -> list[Competitor]:
        return [c for c in self.event.alphabetical if not (c.is_here or c.has_left)]

    @property
    def queue(self) -> list[Player]:
        """Those to be paired, each with a record for each of their games."""
        house = [competitor for competitor in self.waiting if competitor.entrant.house]
        field = field_with_house_player([c for c in self.waiting if c not in house], house)
        numbers, rules = self.phase.numbers, self.phase.rules
        return [
            Player(
                numbers[competitor.id],
                records=tuple(
                    side.record(numbers[side.opponent.competitor.id], rules)
                    for side in self.games_of(competitor)
                ),
            )
            for competitor in field
        ]

    def games_of(self, competitor: Competitor) -> list[Side]:
        places = (sheet.place_of(competitor.id) for sheet in self.phase.published)
        return [place for place in places if isinstance(place, Side)]

    # Boards

    def first_free_round(self, board: int, *players: Competitor) -> int:
        """The stored round for a new game."""
        taken = [self._last_round[competitor.id] for competitor in players]
        if match := self._last_on_board.get(board):
            taken.append(self._sheets[match.round_id].number)
        return max(taken) + 1

    def moved_on_from(self, table: Table) -> list[Competitor]:
        """Those of its players who have had another game since."""
        players = (side.competitor for side in table.sides)
        return [each for each in players if self._last_round[each.id] > table.sheet.number]

    def is_last_on_its_board(self, table: Table) -> bool:
        return self._last_on_board[table.number].pk == table.match.pk

    @cached_property
    def _last_round(self) -> Counter[int]:
        sheets = self.phase.published
        return Counter({seat.entrant_id: s.number for s in sheets for seat in s.seats})

    @cached_property
    def _last_on_board(self) -> dict[int, Match]:
        matches = self.event.matches_by_round
        return {m.table: m for s in self.phase.published for m in matches.get(s.round.pk, ())}

    @cached_property
    def on_boards(self) -> list[Table]:
        """Each board's latest game. One that is over keeps its row, so that no other row moves."""
        tables = [self.table(match) for _board, match in sorted(self._last_on_board.items())]
        while tables and tables[-1].finished and len(self.moved_on_from(tables[-1])) == 2:
            tables.pop()
        return tables

    def earlier(self, most: int | None = _LATEST_RESULTS) -> list[Table]:
        """The games that are not `on_boards`, the latest first."""
        return self._latest({table.match.pk for table in self.on_boards}, most)

    @property
    def latest_results(self) -> list[Table]:
        return self._latest(self._open, _LATEST_RESULTS)

    def _latest(self, but: set[int], most: int | None) -> list[Table]:
        latest = islice((pk for pk in self._last_to_end_first if pk not in but), most)
        return [self.table(self._matches[pk]) for pk in latest]

    @cached_property
    def _last_to_end_first(self) -> list[int]:
        """No time is stored, but a game was over when its board or a player was next paired."""
        players: dict[int | None, list[int]] = defaultdict(list)
        for seat in self.event.rows.of(Seat).values():
            players[seat.match_id].append(seat.entrant_id)
        next_on_board: dict[int, int] = {}
        next_of_player: dict[int, int] = {}
        over_by = {}
        for pk in sorted(self._matches, reverse=True):
            board, (one, other) = self._matches[pk].table, players[pk]
            over_by[pk] = min(
                next_on_board.get(board, inf),
                next_of_player.get(one, inf),
                next_of_player.get(other, inf),
            )
            next_on_board[board] = next_of_player[one] = next_of_player[other] = pk
        return sorted(over_by, key=lambda pk: -over_by[pk])
