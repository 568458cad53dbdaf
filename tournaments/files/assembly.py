"""A tournament's rows while they are being read from a file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Model

from tournaments.event.rows import TABLES, Rows
from tournaments.models import Tournament

M = TypeVar("M", bound=Model)


class BadFileError(ValueError):
    """A file that is refused whole. The message says where, and why."""


@dataclass(frozen=True)
class Imported:
    """Checked and unsaved. The rows' keys are provisional, and hold only among themselves."""

    rows: Rows
    warnings: Sequence[str] = ()


class Assembly:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._tables: dict[type[Model], dict[int, Any]] = {model: {} for model in TABLES}
        self.rows = Rows(tournament, self._tables)

    def add(self, row: M) -> M:
        table = self._tables[type(row)]
        row.pk = len(table) + 1
        table[row.pk] = row
        return row
