"""What an undo cannot take back: that players have seen a round. Its version only rises."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from tournaments.actions.write import Write
from tournaments.changes.edits import Edits
from tournaments.changes.log import rounds_shown_after
from tournaments.models import Change, Round, Seat

_SEEN = {"state": Round.State.PLANNED, "version__gt": 0}


def without_version(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name != "version"}


def were_seen(ids: Collection[int]) -> set[int]:
    """These stay as planned rounds, as a withdrawn one does."""
    return set(Round.objects.filter(pk__in=ids, **_SEEN).values_list("pk", flat=True))


def make_way(write: Write, returning: Sequence[Round]) -> None:
    """A round that comes back takes over from one that stayed only for having been seen."""
    for row in returning:
        stayed = Round.objects.filter(stage=row.stage_id, number=row.number, **_SEEN).first()
        if stayed and not Seat.objects.filter(round=stayed).exists():
            row.version = max(row.version, stayed.version)
            write.delete([stayed])


def tell_phones(write: Write, undone: Change) -> None:
    """Raises the version of each public round that may differ from what players saw last."""
    edits = [edit for edit in Edits(undone.edits, write.event.rows) if edit.model is Round]
    rows = Round.objects.filter(state=Round.State.PUBLISHED).in_bulk([edit.id for edit in edits])
    public = [edit for edit in edits if edit.id in rows]
    shown_since = rounds_shown_after(undone) if public else set()
    for edit in public:
        if edit.id in shown_since if edit.touches("state") else edit.touches("version"):
            write.update(rows[edit.id], version=rows[edit.id].version + 1)
