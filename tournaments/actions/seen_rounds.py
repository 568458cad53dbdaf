"""Keeps a round's version rising through undos, so that phones notice changed pairings."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from tournaments.actions.write import Write
from tournaments.changes.edits import Edits
from tournaments.changes.log import rounds_shown_after
from tournaments.event.rows import table_name
from tournaments.models import Change, Round, Seat

_SEEN = {"state": Round.State.PLANNED, "version__gt": 0}


def without_version(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name != "version"}


def were_seen(ids: Collection[int]) -> set[int]:
    """Planned rounds that were once public. They are kept as placeholders for their version."""
    return set(Round.objects.filter(pk__in=ids, **_SEEN).values_list("pk", flat=True))


def replace_placeholders(write: Write, returning: Sequence[Round]) -> None:
    """A restored round replaces an empty placeholder of its number, and takes its version."""
    for row in returning:
        placeholder = Round.objects.filter(stage=row.stage_id, number=row.number, **_SEEN).first()
        if placeholder and not Seat.objects.filter(round=placeholder).exists():
            row.version = max(row.version, placeholder.version)
            write.delete([placeholder])


def raise_versions(write: Write, undone: Change) -> None:
    """Raises the version of each public round that may differ from what players saw last."""
    of_rounds = [edit for edit in undone.edits if edit["table"] == table_name(Round)]
    edits = list(Edits(of_rounds, write.event.rows))
    rows = Round.objects.filter(state=Round.State.PUBLISHED).in_bulk([edit.id for edit in edits])
    public = [edit for edit in edits if edit.id in rows]
    shown_since = rounds_shown_after(undone) if public else set()
    for edit in public:
        if edit.id in shown_since if edit.touches("state") else edit.touches("version"):
            write.update(rows[edit.id], version=rows[edit.id].version + 1)
