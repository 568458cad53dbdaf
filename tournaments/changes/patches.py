"""While only results come in, a round's page is brought up to date by the tables that changed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from tournaments.changes.edits import Edits, RowEdit
from tournaments.changes.log import changes_without_edits
from tournaments.event import Sheet, Table
from tournaments.models import Game, Report

_RESULTS = ("result", "report")
_DRAFTS = ("draw", "re-pair")
# More than comes between two polls.
_MOST_REVISIONS = 15
_LONGEST_AGO = timedelta(seconds=7)


@dataclass(frozen=True)
class Patch:
    since: int  # it applies to a page of this revision or a later one
    tables: list[Table]
    is_all: bool  # the round was current and unfinished throughout, so nothing else has changed


def patch_for(sheet: Sheet, also: Collection[Table] = (), *, public: bool = False) -> Patch | None:
    """None if the latest change may have affected more than its own table."""
    if not sheet.event.has_rounds:  # a result moves its players to another list
        return None
    rows, now = sheet.event.rows, sheet.event.tournament.revision
    lately = changes_without_edits(rows.tournament).filter(
        revision__range=(now - _MOST_REVISIONS + 1, now)
    )
    unseen = _DRAFTS if public and sheet.event.phase.format.has_drafts else ()
    made = list(lately.values_list("revision", "kind", "at"))
    edits_of = dict(lately.filter(kind__in=_RESULTS).values_list("revision", "edits"))
    table_of = {game.pk: table for table in sheet.tables for game in table.games}
    since, changed, only_results = now, set(also), True
    for revision, kind, at in made:
        edits = Edits(edits_of.get(revision, []), rows)
        games = {_game_of(edit, edits) for edit in edits}
        too_old = made[0][2] - at > _LONGEST_AGO
        if too_old or kind not in (*_RESULTS, *unseen) or not games <= table_of.keys():
            break
        changed.update(table_of[game] for game in games)
        since, only_results = since - 1, only_results and kind in _RESULTS
    if since == now:
        return None
    carries_on = sheet is sheet.event.current and not changed.issuperset(sheet.unfinished)
    return Patch(since, [t for t in sheet.tables if t in changed], only_results and carries_on)


def _game_of(edit: RowEdit, edits: Edits) -> int:
    """0 for an edit that is neither a result nor a report of one."""
    if edit.model is Report:
        return int(edits.value(Report, edit.id, "game_id"))
    return edit.id if edit.model is Game and not edit.creates_or_deletes else 0
