"""Writing many rows without holding up other tournaments, for SQLite has one lock for all.

The statements are written here because the ORM takes several times as long to compose them as
the database takes to run them, and the lock is held meanwhile.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from django.db import IntegrityError, connection, models, transaction
from django.db.models import Field, Model

from tournaments.event.rows import TABLES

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
    marks = f"({_marks(len(columns))})"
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
            marks = _marks(len(batch))
            cursor.execute(f"DELETE FROM {_table(model)} WHERE id IN ({marks})", list(batch))


def _referring(column: "Field[Any, Any]", ids: Sequence[int]) -> set[int]:
    """The rows whose foreign key `column` is one of these."""
    found: set[int] = set()
    with connection.cursor() as cursor:
        for batch in batches(ids, _MOST_VALUES):
            where = f"{_name(column)} IN ({_marks(len(batch))})"
            cursor.execute(f"SELECT id FROM {_table(column.model)} WHERE {where}", list(batch))
            found.update(pk for (pk,) in cursor.fetchall())
    return found


def with_dependants(model: type[Model], ids: Sequence[int]) -> dict[type[Model], list[int]]:
    """These rows and those that deleting them cascades to, children first and latest first."""
    doomed = {model: sorted(set(ids), reverse=True)}
    for child in TABLES:  # parents first
        found: dict[object, set[int]] = defaultdict(set)
        for column in _columns(child).values():
            if column.remote_field and (parents := doomed.get(column.remote_field.model)):
                found[column.remote_field.on_delete] |= _referring(column, parents)
        if cascading := found.pop(models.CASCADE, set()):
            doomed[child] = sorted(cascading, reverse=True)
        if any(holding - cascading for holding in found.values()):
            raise IntegrityError(f"a {child.__name__} still refers to what is being deleted")
    return dict(reversed(doomed.items()))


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


def _marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _name(column: "Field[Any, Any]") -> str:
    return f'"{column.column}"'
