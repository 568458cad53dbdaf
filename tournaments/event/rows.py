"""One tournament's rows at one revision, read in a fixed number of queries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db.models import Model

from tournaments import models

M = TypeVar("M", bound=Model)

# Every table of facts, parents first, with the lookup from its rows to their tournament.
TABLES: dict[type[Model], str] = {
    models.Entrant: "tournament",
    models.Player: "entrant__tournament",
    models.KeepApart: "tournament",
    models.KeptApart: "group__tournament",
    models.SignUp: "tournament",
    models.Prize: "tournament",
    models.PrizeRuling: "prize__tournament",
    models.AbsenceRequest: "entrant__tournament",
    models.Stage: "tournament",
    models.Seed: "stage__tournament",
    models.Round: "stage__tournament",
    models.Match: "round__stage__tournament",
    models.Seat: "round__stage__tournament",
    models.Game: "match__round__stage__tournament",
    models.Friendly: "round__stage__tournament",
    models.Report: "game__match__round__stage__tournament",
}
# Past these, reading a whole table, or everything, is quicker than picking out what changed.
_MOST_ROWS_PICKED = 500
_MOST_CHANGES_FOLLOWED = 50


@dataclass(frozen=True)
class Rows:
    """Shared between threads: nothing may change these objects or follow their relations."""

    tournament: models.Tournament
    tables: Mapping[type[Model], Mapping[int, Any]]
    # Filled by `privacy.py`, and passed on to the next revision for the rows that did not change.
    public_copies: dict[type[Model], Mapping[int, Any]] = field(default_factory=dict)

    def of(self, model: type[M]) -> Mapping[int, M]:
        return self.tables[model]

    def edited(self, tournament: models.Tournament, edits: Iterable[Mapping[str, Any]]) -> Rows:
        """These rows, with those that the edits touched read again."""
        touched: dict[str, set[int]] = defaultdict(set)
        for edit in edits:
            touched[edit["table"]].add(edit["id"])
        tables, copies = dict(self.tables), dict(self.public_copies)
        for model in TABLES:
            ids = touched[table_name(model)]
            if len(ids) > max(_MOST_ROWS_PICKED, len(tables[model]) // 2):
                tables[model] = _read_table(model, tournament)
            elif ids:
                tables[model] = _without(tables[model], ids) | model._default_manager.in_bulk(ids)
            if ids and model in copies:
                copies[model] = _without(copies[model], ids)
        return Rows(tournament, tables, copies)


def _without(table: Mapping[int, Any], ids: set[int]) -> dict[int, Any]:
    kept = dict(table)
    for pk in ids:
        kept.pop(pk, None)
    return kept


def table_name(model: type[Model]) -> str:
    return model.__name__.lower()


def read_rows(tournament: models.Tournament) -> Rows:
    return Rows(tournament, {model: _read_table(model, tournament) for model in TABLES})


def consistent_rows(tournament: models.Tournament, known: Rows | None) -> Rows:
    """Rows that all belong to one revision, read without a lock.

    A write may land between two queries, so we catch up until the revision stops changing.
    """
    rows = known
    while True:
        rows = _caught_up(rows, tournament) if rows else read_rows(tournament)
        tournament = models.Tournament.objects.get(pk=tournament.pk)
        if tournament.revision == rows.tournament.revision:
            return rows


def _caught_up(rows: Rows, tournament: models.Tournament) -> Rows:
    since = rows.tournament.revision
    if tournament.revision - since > _MOST_CHANGES_FOLLOWED:
        return read_rows(tournament)
    changes = tournament.changes.filter(revision__gt=since).values_list("edits", flat=True)
    return rows.edited(tournament, (edit for edits in changes for edit in edits))


def _read_table(model: type[Model], tournament: models.Tournament) -> dict[int, Model]:
    """In order of id: PostgreSQL's own order changes with updates and with its query plan."""
    rows = model._default_manager.filter(**{TABLES[model]: tournament}).in_bulk()
    return {pk: rows[pk] for pk in sorted(rows)}
