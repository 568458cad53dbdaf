"""While only results come in, a round's page is brought up to date by the tables that changed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

from tournaments.changes.edits import Edits, RowEdit
from tournaments.changes.log import changes_without_edits
from tournaments.event import Sheet, Table
from tournaments.models import Game, Report

_KINDS = ("result", "report")
_MOST_REVISIONS = 15  # more than come between two polls


@dataclass(frozen=True)
class Patch:
    since: int  # it applies to a page of this revision or a later one
    tables: list[Table]


def patch_for(sheet: Sheet, also: Collection[Table] = ()) -> Patch | None:
    """None if the latest change may have affected more than its own table."""
    rows, now = sheet.event.rows, sheet.event.tournament.revision
    lately = changes_without_edits(rows.tournament).filter(
        revision__range=(now - _MOST_REVISIONS + 1, now)
    )
    count = len(list(takewhile(_KINDS.__contains__, lately.values_list("kind", flat=True))))
    table_of = {game.pk: table for table in sheet.tables for game in table.games}
    since, changed = now, set(also)
    for stored in lately.values_list("edits", flat=True)[:count]:
        edits = Edits(stored, rows)
        games = {_game_of(edit, edits) for edit in edits}
        if not games <= table_of.keys():
            break
        changed.update(table_of[game] for game in games)
        since -= 1
    return Patch(since, [t for t in sheet.tables if t in changed]) if since < now else None


def _game_of(edit: RowEdit, edits: Edits) -> int:
    """0 for an edit that is neither a result nor a report of one."""
    if edit.model is Report:
        return int(edits.value(Report, edit.id, "game_id"))
    return edit.id if edit.model is Game and not edit.creates_or_deletes else 0
