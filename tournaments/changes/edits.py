"""A change's edits, summed up row by row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Field, Model

from tournaments.event.rows import TABLES, Rows, table_name
from tournaments.models import Friendly, Game, Match, Round, Seat, Tournament

Edit = Mapping[str, Any]  # as Change.edits holds them
Values = Mapping[str, Any]

MODELS = {table_name(model): model for model in TABLES} | {table_name(Tournament): Tournament}


@cache
def columns_of(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.concrete_fields if not field.primary_key}


def in_current_schema(edits: Sequence[Edit]) -> Iterator[Edit]:
    """The edits without the tables and columns that migrations have dropped since."""
    for edit in edits:
        if model := MODELS.get(edit["table"]):
            before, after = (_known(model, edit[side]) for side in ("before", "after"))
            if before is None or after is None or after:
                yield {**edit, "before": before, "after": after}


def _known(model: type[Model], values: Values | None) -> Values | None:
    columns = columns_of(model)
    return values and {name: value for name, value in values.items() if name in columns}


def reversal(edits: Sequence[Edit]) -> list[Edit]:
    """The opposite edits, last first, so that each step satisfies the database's constraints."""
    return [{**edit, "before": edit["after"], "after": edit["before"]} for edit in reversed(edits)]


@dataclass(frozen=True)
class RowEdit:
    """What one change did to one row. None means that the row did not exist."""

    model: type[Model]
    id: int
    before: Values | None
    after: Values | None

    @property
    def creates_or_deletes(self) -> bool:
        return self.before is None or self.after is None

    @property
    def columns(self) -> list[str]:
        if self.before is None or self.after is None:
            return [] if self.before is self.after else list(columns_of(self.model))
        return [name for name, value in self.after.items() if self.before[name] != value]

    def touches(self, *columns: str) -> bool:
        return not set(columns).isdisjoint(self.columns)


class Edits:
    """A change's edits, fitted to today's tables. Whatever reads stored edits by column uses this.

    A row is looked up in the change first, as it may be gone from the `rows` of today.
    """

    def __init__(self, edits: Sequence[Edit], rows: Rows) -> None:
        self._rows = rows
        self.steps = list(in_current_schema(edits))
        before, after = _last_values(reversal(self.steps)), _last_values(self.steps)
        self._by_row = {key: RowEdit(*key, before[key], after[key]) for key in after}

    def __iter__(self) -> Iterator[RowEdit]:
        return (edit for edit in self._by_row.values() if edit.columns)

    def value(self, model: type[Model], pk: int | None, column: str, *, old: bool = False) -> Any:
        """The value after the change or, if `old`, before it. None if the row is unknown."""
        if edit := self._by_row.get((model, pk or 0)):
            for values in (edit.before, edit.after) if old else (edit.after, edit.before):
                if values and column in values:
                    return values[column]
            if edit.creates_or_deletes and column in (columns := columns_of(model)):
                return columns[column].get_default()  # the column is newer than the change
        row = self._rows.tournament if model is Tournament else self._rows.of(model).get(pk or 0)
        return getattr(row, column, None)

    def match_of(self, edit: RowEdit) -> int | None:
        if edit.model in (Game, Seat):
            return self.value(edit.model, edit.id, "match_id")  # type: ignore[no-any-return]
        return edit.id if edit.model is Match else None

    def round_of(self, edit: RowEdit) -> int | None:
        if edit.model in (Seat, Friendly):
            return self.value(edit.model, edit.id, "round_id")  # type: ignore[no-any-return]
        return (
            edit.id if edit.model is Round else self.value(Match, self.match_of(edit), "round_id")
        )


def _last_values(edits: Sequence[Edit]) -> dict[tuple[type[Model], int], Values | None]:
    last: dict[tuple[type[Model], int], Values | None] = {}
    for edit in edits:
        key, values = (MODELS[edit["table"]], edit["id"]), edit["after"]
        last[key] = None if values is None else {**(last.get(key) or {}), **values}
    return last
