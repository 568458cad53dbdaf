"""Giving a few people new places in a round that is drawn, and leaving the others alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pairing.by_hand import boards_for_new_pairs
from pairing.pairs import Pairing
from pairing.scoring import Outcome
from tournaments.actions.results.forfeits import award_forfeits
from tournaments.actions.rounds.seating import (
    NewBye,
    NewTable,
    new_games,
    remove_from_round,
    seat,
    store_seeds,
    stored_reasons,
    tables_of,
)
from tournaments.actions.write import RefusedError, Write
from tournaments.display import why
from tournaments.event import Competitor, Group, Sheet
from tournaments.models import Round


class BreachError(RefusedError):
    """The change breaks a pairing rule, so the organiser has to confirm it."""

    def __init__(self, warnings: Sequence[str]) -> None:
        super().__init__(" ".join(warnings))
        self.warnings = warnings


@dataclass(frozen=True)
class Move:
    """New places. A former opponent who is not given a new place is left unpaired."""

    pairs: Sequence[tuple[Competitor, Competitor]] = ()
    byes: Sequence[Competitor] = ()
    no_shows: Sequence[Competitor] = ()
    due_colours: bool = False  # else the first of each pair has White

    @property
    def people(self) -> list[Competitor]:
        return [*(side for pair in self.pairs for side in pair), *self.byes, *self.no_shows]


def reseat(write: Write, sheet: Sheet, move: Move, *, confirmed: bool) -> None:
    phase = sheet.phase
    group = next(group for group in phase.groups if move.people[0].id in group.numbers)
    freed = [table.number for table in tables_of(sheet, move.people)]
    taken = {table.number for table in sheet.tables} - set(freed)
    tables, byes = new_places(group, _as_pairing(sheet, group, move), taken, freed, manual=True)
    if not confirmed:
        _warn(sheet, tables, byes)
    byes += [NewBye(absent, Outcome.ZERO_BYE, manual=True) for absent in move.no_shows]
    remove_from_round(write, sheet, move.people)
    if phase.format.takes_late_entries:
        store_seeds(write, phase)  # a latecomer has none yet
    seat(write, sheet.round, tables, byes)
    award_forfeits(write)
    mark_changed(write, sheet)


def mark_changed(write: Write, sheet: Sheet) -> None:
    """Raises a published round's version, and records any departure from FIDE's rules."""
    row = sheet.round
    by_hand = Round.Departure.BY_HAND if sheet.phase.format.records_departures else ""
    write.update(
        row, departure=row.departure or by_hand, version=row.version + (not sheet.is_draft)
    )


def new_places(
    group: Group, pairing: Pairing, taken: Iterable[int], freed: Sequence[int], *, manual: bool
) -> tuple[list[NewTable], list[NewBye]]:
    """Tables and byes for part of a round, on the boards that are not `taken`."""
    sides = [(group.competitors[p.white], group.competitors[p.black]) for p in pairing.pairs]
    fixed = [[c.entrant.fixed_board for c in both if c.entrant.fixed_board] for both in sides]
    numbers = boards_for_new_pairs(fixed, set(taken), freed, group.event.tournament.first_board)
    legs = range(1, group.phase.legs + 1)
    tables = [
        NewTable(number, *both, new_games(*both, legs), stored_reasons(group, pair.reasons), manual)
        for number, both, pair in zip(numbers, sides, pairing.pairs, strict=True)
    ]
    byes = [
        NewBye(group.competitors[b.player], b.outcome, stored_reasons(group, b.reasons), manual)
        for b in pairing.byes
    ]
    return tables, byes


def _as_pairing(sheet: Sheet, group: Group, move: Move) -> Pairing:
    """The move by pairing numbers, with the rules that it breaks."""
    pairs = [(group.numbers[first.id], group.numbers[second.id]) for first, second in move.pairs]
    byes = [group.numbers[competitor.id] for competitor in move.byes]
    system, before = sheet.phase.format, group.history.after(sheet.index - 1)
    return Pairing(
        tuple(system.pair_by_hand(before, *pair, due_colours=move.due_colours) for pair in pairs),
        tuple(system.bye_by_hand(before, number) for number in byes),
    )


def _warn(sheet: Sheet, tables: Sequence[NewTable], byes: Sequence[NewBye]) -> None:
    said = [w for t in tables for w in why.warnings(sheet, t.reasons, (t.white, t.black))]
    said += [w for bye in byes for w in why.warnings(sheet, bye.reasons, (bye.competitor,))]
    if said:
        raise BreachError(said)
