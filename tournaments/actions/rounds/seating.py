"""Turning pairs and byes into rows. Drawn, hand-made and imported rounds all come through here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pairing.matches import first_side_colour
from pairing.pairs import Pairing, Reason
from pairing.scoring import LEFT_OUT, Colour, Outcome
from pairing.seating import board_numbers
from tournaments.actions.write import Write
from tournaments.event import Competitor, Group, Phase, Sheet, Side, SittingOut, Table
from tournaments.models import Friendly, Game, Match, Player, Round, Seat, Seed
from tournaments.text.results import PENDING, forfeit


@dataclass(frozen=True)
class NewTable:
    number: int
    white: Competitor
    black: Competitor
    games: Sequence[Game]
    reasons: list[Any] = field(default_factory=list)
    manual: bool = False


@dataclass(frozen=True)
class NewBye:
    competitor: Competitor
    outcome: Outcome = Outcome.ALLOCATED_BYE
    reasons: list[Any] = field(default_factory=list)
    manual: bool = False


class Seating:
    """A round's new rows. Making them takes as long as saving them, and needs no lock."""

    def __init__(self, tables: Sequence[NewTable], byes: Sequence[NewBye]) -> None:
        self._tables = [
            (
                Match(table=table.number, reasons=table.reasons, manual=table.manual),
                [
                    Seat(entrant_id=side.id, kind=colour.value)
                    for colour, side in zip(Colour, (table.white, table.black), strict=True)
                ],
                table.games,
            )
            for table in tables
        ]
        self._byes = [
            Seat(
                entrant_id=bye.competitor.id,
                kind=bye.outcome.value,
                reasons=bye.reasons,
                manual=bye.manual,
            )
            for bye in byes
        ]

    def save(self, write: Write, round_row: Round) -> None:
        matches = [match for match, _, _ in self._tables]
        seats = [*self._byes, *(seat for _, sides, _ in self._tables for seat in sides)]
        for match in matches:
            match.round_id = round_row.pk
        write.create_all(matches)
        for seat in seats:
            seat.round_id = round_row.pk
        for match, sides, games in self._tables:
            for side in sides:
                side.match_id = match.pk
            for game in games:
                game.match_id = match.pk
        write.create_all(seats)
        write.create_all([game for _, _, games in self._tables for game in games])


def seat(
    write: Write, round_row: Round, tables: Sequence[NewTable], byes: Sequence[NewBye] = ()
) -> None:
    Seating(tables, byes).save(write, round_row)


def new_games(white: Competitor, black: Competitor, legs: Iterable[int]) -> list[Game]:
    """A match's games, in roster order. A short team forfeits its bottom boards."""
    return [
        new_game(leg, board, _on_board(white, board), _on_board(black, board))
        for leg in legs
        for board in range(1, white.boards + 1)
    ]


def add_legs(write: Write, table: Table, count: int) -> Sequence[Game]:
    last = table.games[-1].leg
    legs = range(last + 1, last + count + 1)
    games = new_games(table.white.competitor, table.black.competitor, legs)
    for game in games:
        game.match_id = table.match.pk
    return write.create_all(games)


def new_game(leg: int, board: int, first: Player | None, second: Player | None) -> Game:
    swapped = first_side_colour(leg, board) is Colour.BLACK
    white, black = (second, first) if swapped else (first, second)
    result = forfeit(white_there=white is not None, black_there=black is not None)
    return Game(
        leg=leg,
        board=board,
        swapped=swapped,
        white=white,
        black=black,
        result=result,
        awarded=result != PENDING,
    )


def seating_of(phase: Phase, drawn: Sequence[tuple[Group, Pairing]]) -> Seating:
    """One round, from each group's pairing. The groups take their boards one after another."""
    pairs = [(group, pair) for group, pairing in drawn for pair in pairing.pairs]
    sides = [(group.competitors[p.white], group.competitors[p.black]) for group, p in pairs]
    fixed = [[c.entrant.fixed_board for c in both if c.entrant.fixed_board] for both in sides]
    numbers = board_numbers(fixed, phase.event.tournament.first_board)
    tables = [
        NewTable(
            number,
            white,
            black,
            new_games(white, black, range(1, phase.legs + 1)),
            stored_reasons(group, pair.reasons),
        )
        for number, (white, black), (group, pair) in zip(numbers, sides, pairs, strict=True)
    ]
    byes = [
        NewBye(group.competitors[bye.player], bye.outcome, stored_reasons(group, bye.reasons))
        for group, pairing in drawn
        for bye in pairing.byes
    ]
    return Seating(tables, byes)


def unseat(write: Write, sheet: Sheet) -> None:
    """Takes a round back to planned. The byes that were asked for stay booked."""
    write.delete(table.match for table in sheet.tables)
    write.delete(f for f in sheet.event.rows.of(Friendly).values() if f.round_id == sheet.round.pk)
    write.delete(bye.seat for bye in sheet.byes if not is_booked(bye))
    write.update(sheet.round, state=Round.State.PLANNED, basis="", departure="", date=None)


def unseed(write: Write, playoff: Phase) -> None:
    """Takes a playoff back to before its start, so that the qualification is under way again."""
    write.delete(playoff.rounds.values())
    write.delete(playoff.stored_seeds)
    write.update(playoff.stage, basis="", line_order=[], passed_over=[])


def is_booked(bye: SittingOut) -> bool:
    """Whether the bye was requested before the pairing, not given to a latecomer or no-show."""
    return bye.outcome in LEFT_OUT and not bye.seat.manual


def has_manual_changes(sheet: Sheet) -> bool:
    by_hand = any(bye.seat.manual and bye.outcome not in LEFT_OUT for bye in sheet.byes)
    return by_hand or any(table.match.manual for table in sheet.tables)


def tables_of(sheet: Sheet, people: Iterable[Competitor]) -> list[Table]:
    """The tables at which they sit, in board order."""
    places = (sheet.places.get(competitor.id) for competitor in people)
    tables = {place.table for place in places if isinstance(place, Side)}
    return sorted(tables, key=lambda table: table.number)


def remove_from_round(write: Write, sheet: Sheet, people: Sequence[Competitor]) -> None:
    """Takes them out of the round, and with them their opponents."""
    places = (sheet.places.get(competitor.id) for competitor in people)
    write.delete(table.match for table in tables_of(sheet, people))
    write.delete(place.seat for place in places if isinstance(place, SittingOut))


def remove_from_draft(write: Write, draft: Sheet, people: Sequence[Competitor]) -> None:
    """Takes them out of a draft, which is then out of date."""
    remove_from_round(write, draft, people)
    write.update(draft.round, basis="")


def store_seeds(write: Write, phase: Phase) -> None:
    """Stores the pairing numbers that the phase has worked out for its field."""

    def facts(seed: Seed) -> tuple[int, int, int, tuple[int, ...]]:
        return seed.entrant_id, seed.group, seed.number, tuple(seed.virtual_points)

    stored, wanted = set(map(facts, phase.stored_seeds)), set(map(facts, phase.seeds))
    # Unique keys cannot be deferred on SQLite, so a renumbered seed is stored anew.
    write.delete(seed for seed in phase.stored_seeds if facts(seed) not in wanted)
    write.create_all(
        [
            Seed(
                stage_id=phase.stage.pk,
                entrant_id=entrant_id,
                group=group,
                number=number,
                virtual_points=list(points),
            )
            for entrant_id, group, number, points in sorted(wanted - stored)
        ]
    )


def round_row(write: Write, phase: Phase, number: int) -> Round:
    """The round of that number, planned now if it was not yet."""
    return phase.rounds.get(number) or write.create(Round(stage_id=phase.stage.pk, number=number))


def _on_board(competitor: Competitor, board: int) -> Player | None:
    return competitor.players[board - 1] if board <= len(competitor.players) else None


def stored_reasons(group: Group, reasons: Sequence[Reason]) -> list[Any]:
    """Reasons name entrants by entry, as a late entry changes pairing numbers."""
    return [
        [reason.why.value, *(group.competitors[n].entrant.entry for n in reason.players)]
        for reason in reasons
    ]
