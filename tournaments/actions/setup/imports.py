"""Storing a tournament that has been read from a file."""

from django.db import transaction
from django.db.models import Model

from tournaments.actions import bulk, hidden
from tournaments.actions.write import Write, record_creation
from tournaments.event.rows import TABLES, Rows
from tournaments.models import Link, Tournament
from tournaments.text.phrases import Phrase


def import_tournament(rows: Rows) -> Link:
    """Saves checked rows under new primary keys, and returns the organiser's link.

    The rows go in a piece at a time, and the tournament appears only when it is whole.
    """
    tournament = rows.tournament
    with hidden.built_out_of_sight(tournament):
        _save_in_pieces(rows)
        with transaction.atomic():
            tournament.save()
            link = Link.objects.create(tournament=tournament, role=Link.Role.ORGANISER)
            write = Write(tournament, None)
            write.summary = Phrase("imported")
            record_creation(write, link, "import")
    tournament.refresh_from_db()
    return link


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
