"""Storing a tournament that has been read from a file."""

from django.db.models import Model

from tournaments.actions.write import creating
from tournaments.event.rows import TABLES, Rows
from tournaments.models import Link, Tournament
from tournaments.text.phrases import Phrase


def import_tournament(rows: Rows) -> Link:
    """Saves checked rows under new primary keys, and returns the organiser's link."""
    tournament = rows.tournament
    with creating(tournament, "import") as (write, link):
        keys: dict[object, dict[int | None, int | None]] = {Tournament: {None: tournament.pk}}
        for model in TABLES:
            table: dict[int, Model] = dict(rows.of(model))
            relations = [column for column in model._meta.concrete_fields if column.is_relation]
            for row in table.values():
                row.pk = None
                for column in relations:
                    provisional = getattr(row, column.attname)
                    setattr(row, column.attname, keys[column.related_model][provisional])
            write.create_all(list(table.values()))
            write.edits.clear()  # creation stores no edits, and they would double the memory
            keys[model] = {None: None, **{old: row.pk for old, row in table.items()}}
        write.summary = Phrase("imported")
    return link
