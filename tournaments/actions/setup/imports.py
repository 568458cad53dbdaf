"""Storing a tournament that has been read from a file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Model

from tournaments.actions import bulk, hidden
from tournaments.event.rows import TABLES, Rows
from tournaments.models import Change, Link, Tournament, Who
from tournaments.text.phrases import Phrase


def import_tournament(rows: Rows) -> Link:
    """Saves checked rows under new primary keys, and returns the organiser's link.

    The rows go in a piece at a time, and the tournament appears only when it is whole.
    """
    with saved_out_of_sight([rows]), transaction.atomic():
        [link] = reveal([rows.tournament])
    rows.tournament.refresh_from_db()
    return link


@contextmanager
def saved_out_of_sight(tournaments: Sequence[Rows]) -> Iterator[None]:
    """The block must `reveal` them all, in one transaction. If it fails, they are removed."""
    with hidden.built_out_of_sight([rows.tournament for rows in tournaments]):
        for rows in tournaments:
            _save_in_pieces(rows)
        yield


def reveal(tournaments: Sequence[Tournament]) -> list[Link]:
    """Gives each its first Change and its organiser's link. A club has hundreds."""
    for each in tournaments:
        bulk.update(each, {"epoch": each.epoch, "deleted_at": each.deleted_at, "revision": 1})
    said = {"who": Who.ORGANISER, "kind": "import", "summary": Phrase("imported")}
    Change.objects.bulk_create(
        Change(tournament=each, revision=1, undoable=False, **said) for each in tournaments
    )
    return Link.objects.bulk_create(
        Link(tournament=each, role=Link.Role.ORGANISER) for each in tournaments
    )


def _save_in_pieces(rows: Rows) -> None:
    keys: dict[object, dict[int | None, int | None]] = {Tournament: {None: rows.tournament.pk}}
    for model in TABLES:
        table: dict[int, Model] = dict(rows.of(model))
        relations = [column for column in model._meta.concrete_fields if column.is_relation]
        for row in table.values():
            row.pk = None
            for column in relations:
                provisional = getattr(row, column.attname)
                setattr(row, column.attname, keys[column.related_model][provisional])
        for batch in bulk.batches(list(table.values()), hidden.ROWS_IN_A_PIECE):
            with bulk.piece():
                bulk.insert(batch)
        keys[model] = {None: None, **{old: row.pk for old, row in table.items()}}
