"""The rules that a Swiss round's boards and byes break as things stand now."""

from collections.abc import Iterable
from typing import Any

from tournaments.actions.rounds.seating import stored_reasons
from tournaments.display import why
from tournaments.event import Sheet, SittingOut, Table


def rules_broken(sheet: Sheet, tables: Iterable[Table]) -> dict[Table, list[Any]]:
    """For each table, as stored reasons."""
    system, group = sheet.phase.format, sheet.phase.groups[0]
    before, broken = group.history.after(sheet.index - 1), {}
    for table in tables:
        white, black = (group.numbers[side.competitor.id] for side in table.sides)
        pair = system.pair_by_hand(before, white, black, due_colours=False)
        broken[table] = stored_reasons(group, pair.reasons)
    return broken


def rules_broken_by_bye(bye: SittingOut) -> list[Any]:
    phase = bye.sheet.phase
    group = phase.groups[0]
    before = group.history.after(bye.sheet.index - 1)
    given = phase.format.bye_by_hand(before, group.numbers[bye.competitor.id])
    return stored_reasons(group, given.reasons)


def warnings_if_kept(draft: Sheet) -> list[str]:
    """What is wrong now with the boards and byes that were made by hand."""
    if not draft.phase.format.allows_free_pairing:
        return []
    broken = rules_broken(draft, [table for table in draft.tables if table.match.manual])
    said = [
        warning
        for table, reasons in broken.items()
        for warning in why.warnings(draft, reasons, [side.competitor for side in table.sides])
    ]
    for bye in (bye for bye in draft.byes if bye.seat.manual):
        said += why.warnings(draft, rules_broken_by_bye(bye), [bye.competitor])
    return said
