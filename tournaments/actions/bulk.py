"""Writing many rows without holding up other tournaments, for SQLite has one lock for all.

The statements are written here because the ORM takes several times as long to compose them as
the database takes to run them, and the lock is held meanwhile.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.db.models import Field, Model

T = TypeVar("T")

_MOST_VALUES = 900  # in one statement, which any SQLite takes
_STORED_AS_GIVEN = (models.IntegerField, models.CharField, models.BooleanField, models.ForeignKey)
_LONGEST_RETRY_SECONDS = 0.1  # SQLite's longest pause between two tries for the lock


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def insert(rows: Sequence[Model]) -> None:
    """Saves rows of one table. Either all have a primary key, or all are given one."""
    if not rows:
        return
    model = type(rows[0])
    columns = [f for f in model._meta.concrete_fields if rows[0].pk or not f.primary_key]
    names = ", ".join(map(_name, columns))
    marks = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in batches(rows, _MOST_VALUES // len(columns)):
            by_column = [_stored(f, [getattr(row, f.attname) for row in batch]) for f in columns]
            cursor.execute(
                f"INSERT INTO {_table(model)} ({names}) "
                f"VALUES {', '.join([marks] * len(batch))} RETURNING id",
                [value for values in zip(*by_column, strict=True) for value in values],
            )
            keys = cursor.fetchall()
            if not batch[0].pk:
                for row, (pk,) in zip(batch, sorted(keys), strict=True):
                    row.pk = pk
    for row in rows:
        row._state.adding, row._state.db = False, connection.alias


def update(row: Model, values: Mapping[str, Any]) -> None:
    columns = [_columns(type(row))[name] for name in values]
    settings = ", ".join(f"{_name(column)} = %s" for column in columns)
    stored = [_stored(column, [values[column.attname]])[0] for column in columns]
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {_table(type(row))} SET {settings} WHERE id = %s", [*stored, row.pk]
        )


def delete(model: type[Model], ids: Sequence[int]) -> None:
    """Nothing cascades: rows that refer to these must be deleted too."""
    with connection.cursor() as cursor:
        for batch in batches(ids, _MOST_VALUES):
            marks = ", ".join(["%s"] * len(batch))
            cursor.execute(f"DELETE FROM {_table(model)} WHERE id IN ({marks})", list(batch))


@contextmanager
def piece() -> Iterator[None]:
    """One short transaction of a long job. Then whoever waits for the lock gets a turn."""
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - start, _LONGEST_RETRY_SECONDS))


@cache
def _columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {column.attname: column for column in model._meta.concrete_fields}


def _stored(column: "Field[Any, Any]", values: list[Any]) -> list[Any]:
    if isinstance(column, _STORED_AS_GIVEN):
        return values
    database = transaction.get_connection()
    return [column.get_db_prep_save(value, database) for value in values]


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _name(column: "Field[Any, Any]") -> str:
    return f'"{column.column}"'
