"""A round that has been drawn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from pairing.history import Record
from pairing.pairs import Why
from pairing.scoring import Colour, Outcome, in_points
from pairing.variants import chess960_back_rank
from tournaments.event.table import Board, Side, Table
from tournaments.models import Match, Round, Seat
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.phase import Phase

_WHITE, _BLACK = Colour.WHITE.value, Colour.BLACK.value


@dataclass(frozen=True, eq=False)
class SittingOut:
    """A seat without a table: a bye of any kind, or a rest."""

    sheet: Sheet
    seat: Seat
    competitor: Competitor

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.seat.kind)

    @property
    def recorded_outcome(self) -> Outcome:
        return self.outcome

    @property
    def counts(self) -> bool:
        """Whether the standings count it yet."""
        return self.sheet.has_begun

    @property
    def label(self) -> str:
        second = any(reason[0] == Why.SECOND_BYE.value for reason in self.seat.reasons)
        return _("Second bye") if second else self.sheet.phase.format.bye_label(self.outcome)

    @property
    def score_text(self) -> str:
        return self.sheet.phase.format.bye_score(self)

    @property
    def worth(self) -> str:
        return self.sheet.phase.format.bye_worth(self)

    @property
    def word(self) -> str:
        """For a crosstable."""
        system = self.sheet.phase.format
        return str(system.absences.kinds.get(self.seat.kind, system.allocated_bye).word)

    @property
    def points(self) -> Fraction:
        rules = self.sheet.phase.rules
        return in_points(rules.points(rules.unpaired(self.outcome)))


class Sheet:
    def __init__(self, phase: Phase, round_row: Round, index: int) -> None:
        self.phase = phase
        self.event = phase.event
        self.round = round_row
        self.number = round_row.number
        self.index = index  # its number within the stage
        self.is_draft = round_row.state == Round.State.DRAFT
        self.seats = self.event.seats_by_round.get(round_row.pk, [])
        self._tables: dict[int, Table] = {}

    @property
    def title(self) -> str:
        return str(self.title_phrase)

    @property
    def title_phrase(self) -> Phrase:
        """The title, for storing in the history."""
        return self.phase.format.round_title(self)

    @property
    def shown(self) -> Sheet:
        """What pages show for it: itself, or an arena's floor."""
        return self.phase.flow.shown([self])[0]

    @property
    def date(self) -> date | None:
        return self.round.date or self.event.tournament.starts_on

    @property
    def back_rank(self) -> str:
        """In Chess960, White's pieces from the a-file."""
        number = self.round.start_position
        return "" if number is None else chess960_back_rank(number)

    @cached_property
    def tables(self) -> list[Table]:
        matches = self.event.matches_by_round.get(self.round.pk, [])
        return [self.table(m) for m in sorted(matches, key=lambda match: (match.table, match.pk))]

    @property
    def on_boards(self) -> list[Table]:
        """The tables that a desk lists for their results."""
        return self.tables

    def table(self, match: Match) -> Table:
        """Built on demand and kept: a player's page needs only that player's tables."""
        if table := self._tables.get(match.pk):
            return table
        white, black = self._seat_at[match.pk, _WHITE], self._seat_at[match.pk, _BLACK]
        return self._tables.setdefault(match.pk, Table(self, match, white, black))

    def place_of(self, entrant_id: int) -> Side | SittingOut | None:
        """As in `places`, without making every table."""
        seat = self._seat_of.get(entrant_id)
        if seat and seat.match_id:
            table = self.table(self.event.rows.of(Match)[seat.match_id])
            return table.white if table.white.seat is seat else table.black
        return next((bye for bye in self.byes if bye.seat is seat), None)

    @cached_property
    def _seat_of(self) -> Mapping[int, Seat]:
        return {seat.entrant_id: seat for seat in self.seats}

    @cached_property
    def _seat_at(self) -> Mapping[tuple[int | None, str], Seat]:
        return {(seat.match_id, seat.kind): seat for seat in self.seats}

    @cached_property
    def byes(self) -> list[SittingOut]:
        """The allocated ones first, then by name."""
        competitors = self.event.competitors
        byes = [
            SittingOut(self, s, competitors[s.entrant_id]) for s in self.seats if not s.match_id
        ]
        allocated = Outcome.ALLOCATED_BYE
        return sorted(byes, key=lambda b: (b.outcome is not allocated, b.competitor.sort_name))

    @cached_property
    def places(self) -> Mapping[int, Side | SittingOut]:
        """Where each entrant is in this round, by entrant id."""
        sides = [side for table in self.tables for side in table.sides]
        everyone: list[Side | SittingOut] = [*sides, *self.byes]
        return {place.competitor.id: place for place in everyone}

    @property
    def boards(self) -> list[Board]:
        return [board for table in self.tables for board in table.boards]

    @cached_property
    def unfinished(self) -> list[Table]:
        return [table for table in self.tables if not table.finished]

    @cached_property
    def has_results(self) -> bool:
        return any(table.has_results for table in self.tables)

    @cached_property
    def has_begun(self) -> bool:
        """Whether its byes and awarded forfeits count. A game played ahead begins no round."""
        return self.phase.flow.has_begun(self)

    @cached_property
    def records(self) -> Mapping[int, Record]:
        """This round as the history has it, for everyone in the stage, by entrant id."""
        numbers, rules = self.phase.numbers, self.phase.rules
        records = dict.fromkeys(numbers, rules.unpaired(Outcome.ZERO_BYE))
        for entrant_id, place in self.places.items():
            if isinstance(place, Side):
                opponent = numbers[place.opponent.competitor.id]
                records[entrant_id] = place.record(opponent, rules)
            else:
                records[entrant_id] = rules.unpaired(place.outcome)
        return records

    @cached_property
    def scores_before(self) -> Mapping[int, Fraction]:
        """Each entrant's score going into this round, by entrant id."""
        scores = {}
        for group in self.phase.groups:
            rounds = sum(sheet.number < self.number for sheet in group.sheets)
            for number, score in self.phase.format.scores_after(group, rounds).items():
                scores[group.competitors[number].id] = score
        return scores
