"""A small change to each of many tournaments, made and undone without reading their games.

A club has hundreds, and an ordinary action reads all of one under the lock. No rule of
`AFTER_EVERY_ACTION` runs here, so this is only for what no pairing or score depends on.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import F, Model

from tournaments.actions.write import Recorder
from tournaments.changes.edits import MODELS, Edit, reversal
from tournaments.event.rows import table_name
from tournaments.models import Change, Player, Tournament
from tournaments.text.phrases import Phrase

Parts = defaultdict[int, Recorder]  # by tournament id

_LABELS = {
    table_name(Tournament): {"short_names", "surname_first", "language", "deleted_at"},
    table_name(Player): {
        *("member_key", "name", "public_name", "club", "tag", "title", "federation", "fide_id"),
        *("national_id", "sex", "birth_date", "age", "section", "note"),
    },
}


def is_label(edit: Edit) -> bool:
    """Whether it only changes how something is named or shown."""
    before, after = edit["before"], edit["after"]
    return bool(before and after) and after.keys() <= _LABELS.get(edit["table"], set())


def append_changes(parts: Mapping[int, Recorder], **columns: str) -> list[Change]:
    """The tournaments must be locked."""
    made = {pk: part for pk, part in parts.items() if part.edits or not part.undoable}
    tournaments = Tournament.objects.filter(pk__in=made)
    tournaments.update(revision=F("revision") + 1)
    return Change.objects.bulk_create(
        Change(
            tournament_id=pk,
            revision=revision,
            summary=made[pk].summary,
            edits=made[pk].edits,
            undoable=made[pk].undoable,
            reverses=made[pk].reverses,
            **columns,
        )
        for pk, revision in tournaments.order_by("pk").values_list("pk", "revision")
    )


def reverse_labels(parts: Parts, made: Sequence[Sequence[int]]) -> None:
    """Undoes those of a change's parts that set only labels, where nothing later is in the way.

    The others are left to the tournament's own undo, which says why if it refuses.
    """
    histories = _histories(made)
    alone = {pk: history for pk, history in histories.items() if _is_independent(*history)}
    rows = _rows(edit for change, *_later in alone.values() for edit in change.edits)
    for pk, (change, *_later) in alone.items():
        steps = [(rows.get((e["table"], e["id"])), e) for e in reversal(change.edits)]
        fitting = [(row, e) for row, e in steps if row and vars(row).items() >= e["before"].items()]
        if len(fitting) == len(steps):
            for row, edit in fitting:
                parts[pk].update(row, **edit["after"])
            parts[pk].summary, parts[pk].reverses = _opposite(change), change.revision


def _histories(made: Sequence[Sequence[int]]) -> dict[int, list[Change]]:
    """For each tournament that has just one part: that part, and the changes since."""
    if not made:
        return {}
    revisions = defaultdict(list)
    for pk, revision in made:
        revisions[pk].append(revision)
    single = {pk: found[0] for pk, found in revisions.items() if len(found) == 1}
    first = Change.objects.filter(tournament=made[0][0], revision=made[0][1]).values("pk")
    histories = defaultdict(list)
    for change in Change.objects.filter(tournament__in=single, pk__gte=first).order_by("revision"):
        if change.revision >= single[change.tournament_id]:
            histories[change.tournament_id].append(change)
    return histories


def _is_independent(change: Change, *later: Change) -> bool:
    if not (change.undoable and change.edits and all(map(is_label, change.edits))):
        return False
    rows = {(edit["table"], edit["id"]) for edit in change.edits}
    players = {row for row in rows if row[0] == table_name(Player)}
    names = {edit["before"].get("name") for edit in change.edits} - {None}
    return not any(
        each.reverses == change.revision
        or any((edit["after"] or {}).get("name") in names for edit in _of_others(each, rows))
        or (not each.undoable and any((e["table"], e["id"]) in players for e in each.edits))
        for each in later
    )


def _of_others(change: Change, rows: set[tuple[str, int]]) -> list[Edit]:
    return [edit for edit in change.edits if (edit["table"], edit["id"]) not in rows]


def _rows(edits: Iterable[Edit]) -> dict[tuple[str, int], Model]:
    ids: dict[str, list[int]] = defaultdict(list)
    for edit in edits:
        ids[edit["table"]].append(edit["id"])
    return {
        (table, row.pk): row
        for table, pks in ids.items()
        for row in MODELS[table]._default_manager.filter(pk__in=pks)
    }


def _opposite(change: Change) -> Phrase:
    said: Any = change.summary
    if change.reverses is None:
        return Phrase("undone", what=said)
    return Phrase("redone" if said.key == "undone" else "undone", what=said.parameters["what"])
