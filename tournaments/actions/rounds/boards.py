"""Board numbers: the first one, and those of players who need the same board all night."""

from __future__ import annotations

from pairing.seating import board_numbers
from tournaments.actions.checks import competitor_of
from tournaments.actions.write import Actor, Write, writing
from tournaments.event import Sheet
from tournaments.text.phrases import Phrase


def set_first_board(actor: Actor, board: int) -> None:
    with writing(actor, "boards") as write:
        write.update(write.tournament, first_board=board)
        renumber(write)
        write.summary = Phrase("first-board-set", board=board)


def fix_board(actor: Actor, entrant_id: int, board: int | None) -> None:
    with writing(actor, "boards") as write:
        competitor = competitor_of(write.event, entrant_id)
        write.update(competitor.entrant, fixed_board=board)
        renumber(write)
        key = "fixed-board-set" if board else "fixed-board-cleared"
        write.summary = Phrase(key, name=competitor, board=board)


def renumber(write: Write) -> None:
    """After a change to the boards: brings a draft, or a schedule's rounds not begun, in line."""
    if not write.edits:
        return
    was_stale, phase = write.event.phase.draft_is_stale, write.reread().phase
    if phase.format.has_schedule:
        for sheet in phase.published:
            if not sheet.has_results and _number_again(write, sheet):
                write.update(sheet.round, version=sheet.round.version + 1)
    elif phase.draft and not was_stale:
        _number_again(write, phase.draft)
        write.update(phase.draft.round, basis=phase.basis)


def _number_again(write: Write, sheet: Sheet) -> bool:
    """Renumbers the tables in the order that they were drawn. Returns whether any moved."""
    tables = sorted(sheet.tables, key=lambda table: table.match.pk)
    wanted = [[side.competitor.entrant.fixed_board for side in table.sides] for table in tables]
    numbers = board_numbers([list(filter(None, w)) for w in wanted], write.tournament.first_board)
    for table, number in zip(tables, numbers, strict=True):
        write.update(table.match, table=number)
    return numbers != [table.number for table in tables]
