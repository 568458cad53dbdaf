"""The one write path: lock the tournament, check, write, raise the revision, append a Change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Any, TypeVar

from django.db import router, transaction
from django.db.models import Model
from django.db.models.deletion import Collector
from django.utils.translation import gettext as _

from tournaments.actions import bulk
from tournaments.event import Event, load_event
from tournaments.event.rows import TABLES, read_rows, table_name
from tournaments.event.size import games_of, too_many_games
from tournaments.models import Change, Entrant, Link, Stage, Tournament
from tournaments.text.phrases import Phrase, sentences

M = TypeVar("M", bound=Model)
_Values = dict[str, Any]
_SIZE_A_SCHEDULE = {table_name(model) for model in (Tournament, Stage, Entrant)}


class RefusedError(Exception):
    """An action that was not carried out. The message tells the organiser why."""


@dataclass(frozen=True)
class Actor:
    """Who is acting, and on which tournament."""

    tournament: Tournament
    who: str  # as `Change.who`
    name: str = ""  # a helper's
    changes: list[Change] = field(default_factory=list)  # made so far, for the page to report
    device: str = ""  # as `Change.device`
    # Run under the lock, before the first change. Each may raise `RefusedError`.
    preconditions: list[Callable[[Event], None]] = field(default_factory=list)

    @classmethod
    def of(cls, link: Link, device: str = "") -> Actor:
        return cls(link.tournament, link.who, link.name, device=device)

    def made(self, change: Change) -> bool:
        return (change.who, change.device) == (self.who, self.device)


class Write:
    """Changes rows and records their values before and after. It never alters a row it is given."""

    def __init__(self, tournament: Tournament, event: Event | None) -> None:
        self.tournament = tournament
        self.summary: Phrase = sentences()  # what happened: every action sets it
        self.undoable = True
        self.reverses: int | None = None
        self.edits: list[dict[str, Any]] = []
        self._before = event

    @property
    def event(self) -> Event:
        """The event as it was when the lock was taken."""
        return self._before or self.reread()

    def reread(self) -> Event:
        """The event with this write's edits so far."""
        if self._before is None:
            return Event(read_rows(self.tournament))
        return Event(self._before.rows.edited(self.tournament, self.edits))

    def create(self, row: M) -> M:
        return self.create_all([row])[0]

    def create_all(self, rows: Sequence[M]) -> Sequence[M]:
        bulk.insert(rows)
        for row in rows:
            self._record(row, None, values_of(row))
        return rows

    def update(self, row: M, **values: Any) -> M:
        """Returns the row as it is now. Values are by column name, such as `white_id`."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        if not changed:
            return row
        bulk.update(row, changed)
        self._record(row, {name: getattr(row, name) for name in changed}, changed)
        now = copy(row)
        for name, value in changed.items():
            setattr(now, name, value)
        if isinstance(now, Tournament):
            self.tournament = now
        return now

    def delete(self, rows: Iterable[Model]) -> None:
        """Deletes the rows and those that cascade from them."""
        for model, alike in groupby(rows, key=type):
            collector = collect(model, [row.pk for row in alike])
            for child in reversed(TABLES):
                for row in sorted(collector.data.get(child, ()), key=lambda row: -row.pk):
                    self._record(row, values_of(row), None)
            collector.delete()

    def _record(self, row: Model, before: _Values | None, after: _Values | None) -> None:
        if isinstance(row, Link):
            raise TypeError("a link is secret, and must not enter a Change")
        values = {"before": _with_exact_times(before), "after": _with_exact_times(after)}
        self.edits.append({"table": table_name(type(row)), "id": row.pk, **values})


def _with_exact_times(values: _Values | None) -> _Values | None:
    """Django's JSON would cut a time to the millisecond, and an undo would put that back."""
    return values and {
        k: v.isoformat() if isinstance(v, datetime) else v for k, v in values.items()
    }


class _WholeRowCollector(Collector):
    """Loads every column of every row to be deleted, so that an undo can restore them."""

    def can_fast_delete(self, *args: Any, **kwargs: Any) -> bool:
        return False

    def _has_signal_listeners(self, model: type[Model]) -> bool:
        return True


def collect(model: type[Model], ids: Sequence[int]) -> Collector:
    """The rows, with those that deleting them would cascade to."""
    collector = _WholeRowCollector(using=router.db_for_write(model))
    collector.collect(list(model._default_manager.in_bulk(ids).values()))
    return collector


def values_of(row: Model) -> dict[str, Any]:
    columns = [column.attname for column in row._meta.concrete_fields if not column.primary_key]
    return {column: getattr(row, column) for column in columns}


@contextmanager
def writing(
    actor: Actor, kind: str, *, even_if_finished: bool = False, even_if_deleted: bool = False
) -> Iterator[Write]:
    """One transaction. A write that edits nothing leaves no Change, unless it cannot be undone."""
    with suppress(Tournament.DoesNotExist):
        load_event(actor.tournament)  # a large one is slow to read, so not under the lock
    # Durable: inside another transaction, a revision could be cached and then rolled back.
    with transaction.atomic(durable=True):
        tournament = Tournament.objects.select_for_update().filter(pk=actor.tournament.pk).first()
        if tournament is None:
            raise RefusedError(_("This tournament has been erased."))
        if tournament.deleted_at and not even_if_deleted:
            raise RefusedError(_("This tournament is deleted. Restore it to change anything."))
        if tournament.finished and not even_if_finished:
            raise RefusedError(_("This tournament is finished. Reopen it to change anything."))
        write = Write(tournament, load_event(tournament))
        for require in () if actor.changes else actor.preconditions:
            require(write.event)
        yield write
        _require_schedule_within_limit(write, before=write.event)
        change = _append_change(write, actor, kind) if write.edits or not write.undoable else None
    if change:
        actor.changes.append(change)


@contextmanager
def creating(tournament: Tournament, kind: str) -> Iterator[tuple[Write, Link]]:
    """The first write: saves a new tournament, with its organiser's link."""
    with transaction.atomic(durable=True):
        tournament.save()
        link = Link.objects.create(tournament=tournament, role=Link.Role.ORGANISER)
        write = Write(tournament, None)
        yield write, link
        _require_schedule_within_limit(write, before=None)
        record_creation(write, link, kind)
    tournament.refresh_from_db()


def record_creation(write: Write, link: Link, kind: str) -> None:
    write.edits, write.undoable = [], False  # creation cannot be undone
    _append_change(write, Actor.of(link), kind)


def _require_schedule_within_limit(write: Write, before: Event | None) -> None:
    """Here, so that it holds for every action. One that is past the limit already may shrink."""
    if not any(edit["table"] in _SIZE_A_SCHEDULE for edit in write.edits):
        return
    games = games_of(write.reread())
    if (refusal := too_many_games(games)) and games > (games_of(before) if before else 0):
        raise RefusedError(refusal)


def _append_change(write: Write, actor: Actor, kind: str) -> Change:
    revision = write.tournament.revision + 1
    Tournament.objects.filter(pk=write.tournament.pk).update(revision=revision)
    return Change.objects.create(
        tournament_id=write.tournament.pk,
        revision=revision,
        who=actor.who,
        who_name=actor.name,
        device=actor.device,
        kind=kind,
        summary=write.summary,
        edits=write.edits,
        undoable=write.undoable,
        reverses=write.reverses,
    )
