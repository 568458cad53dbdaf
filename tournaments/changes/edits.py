"""A change's edits, summed up row by row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from tournaments.event.rows import TABLES, Rows, table_name
from tournaments.models import Game, Match, Round, Seat, Tournament

Edit = Mapping[str, Any]  # as Change.edits holds them
Values = Mapping[str, Any]

MODELS = {table_name(model): model for model in TABLES} | {table_name(Tournament): Tournament}


def reversal(edits: Sequence[Edit]) -> list[Edit]:
    """Last first, so that every step keeps the constraints that the step forward kept."""
    return [{**edit, "before": edit["after"], "after": edit["before"]} for edit in reversed(edits)]


@dataclass(frozen=True)
class RowEdit:
    """All that one change did to one row. None stands for a row that is not there."""

    model: type[Model]
    id: int
    before: Values | None
    after: Values | None

    @property
    def comes_or_goes(self) -> bool:
        return self.before is None or self.after is None

    @property
    def columns(self) -> list[str]:
        if self.before is None or self.after is None:
            return list(self.before or self.after or ())
        return [name for name, value in self.after.items() if self.before[name] != value]

    def touches(self, *columns: str) -> bool:
        return not set(columns).isdisjoint(self.columns)


class Edits:
    """Looks a row up in the change first, as it may be gone from the `rows` of today."""

    def __init__(self, edits: Sequence[Edit], rows: Rows) -> None:
        self._rows = rows
        before, after = _last_values(reversal(edits)), _last_values(edits)
        self._by_row = {key: RowEdit(*key, before[key], after[key]) for key in after}

    def __iter__(self) -> Iterator[RowEdit]:
        return (edit for edit in self._by_row.values() if edit.columns)

    def value(self, model: type[Model], pk: int | None, column: str, *, old: bool = False) -> Any:
        """As the change left it or, if `old`, found it. None if the row is unknown."""
        if edit := self._by_row.get((model, pk or 0)):
            for values in (edit.before, edit.after) if old else (edit.after, edit.before):
                if values and column in values:
                    return values[column]
        row = self._rows.tournament if model is Tournament else self._rows.of(model).get(pk or 0)
        return getattr(row, column, None)

    def match_of(self, edit: RowEdit) -> int | None:
        if edit.model in (Game, Seat):
            return self.value(edit.model, edit.id, "match_id")  # type: ignore[no-any-return]
        return edit.id if edit.model is Match else None

    def round_of(self, edit: RowEdit) -> int | None:
        if edit.model is Seat:
            return self.value(Seat, edit.id, "round_id")  # type: ignore[no-any-return]
        return (
            edit.id if edit.model is Round else self.value(Match, self.match_of(edit), "round_id")
        )


def _last_values(edits: Sequence[Edit]) -> dict[tuple[type[Model], int], Values | None]:
    last: dict[tuple[type[Model], int], Values | None] = {}
    for edit in edits:
        key, values = (MODELS[edit["table"]], edit["id"]), edit["after"]
        last[key] = None if values is None else {**(last.get(key) or {}), **values}
    return last
