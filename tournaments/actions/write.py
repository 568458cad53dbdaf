"""The one write path: lock the tournament, check, write, raise the revision, append a Change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from tournaments.actions import bulk
from tournaments.changes.edits import columns_of
from tournaments.changes.log import changes_without_edits
from tournaments.event import Event, load_event
from tournaments.event.cache import cached_privately, is_cached_privately
from tournaments.event.rows import read_rows, table_name
from tournaments.event.size import games_of, too_many_games
from tournaments.models import Change, Entrant, Link, Stage, Tournament
from tournaments.models.tournament import BaseLink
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

    def history(self) -> QuerySet[Change]:
        return changes_without_edits(self.tournament)

    def made(self, change: Change) -> bool:
        return (change.who, change.device) == (self.who, self.device)


class Recorder:
    """Changes rows and records their values before and after. It never alters a row it is given."""

    def __init__(self) -> None:
        self.summary: Phrase = sentences()  # what happened: every action sets it
        self.undoable = True
        self.reverses: int | None = None
        self.edits: list[dict[str, Any]] = []
        self._edited: dict[type[Model], set[int]] = defaultdict(set)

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
        return now

    def _record(self, row: Model, before: _Values | None, after: _Values | None) -> None:
        if isinstance(row, BaseLink):
            raise TypeError("a link is secret, and must not enter a Change")
        self._edited[type(row)].add(row.pk)
        values = {"before": _with_exact_times(before), "after": _with_exact_times(after)}
        self.edits.append({"table": table_name(type(row)), "id": row.pk, **values})


class Write(Recorder):
    """The edits of one action to one tournament."""

    def __init__(self, tournament: Tournament, event: Event | None) -> None:
        super().__init__()
        self.tournament = tournament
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

    def update(self, row: M, **values: Any) -> M:
        now = super().update(row, **values)
        if isinstance(now, Tournament) and now is not row:
            self.tournament = now
        return now

    def delete(self, rows: Iterable[Model]) -> None:
        """Deletes the rows and those that cascade from them."""
        for model, alike in groupby(rows, key=type):
            self.delete_by_id(model, [row.pk for row in alike])

    def delete_by_id(self, model: type[Model], ids: Sequence[int]) -> None:
        for table, doomed in bulk.with_dependants(model, ids).items():
            for row in self._as_they_are(table, doomed):
                self._record(row, values_of(row), None)
            bulk.delete(table, doomed)

    def _as_they_are(self, model: type[Model], ids: Sequence[int]) -> list[Model]:
        """Those that exist. Only what this write has edited needs to be read again."""
        known, edited = self._before.rows.of(model) if self._before else {}, self._edited[model]
        unknown = [pk for pk in ids if pk in edited or pk not in known]
        fresh = model._default_manager.in_bulk(unknown)
        rows = (fresh.get(pk) if pk in edited or pk not in known else known[pk] for pk in ids)
        return [row for row in rows if row]


# The rules of what a tournament may be part of. Each can add to any write, or refuse it.
AFTER_EVERY_ACTION: list[Callable[[Write], None]] = []


def _with_exact_times(values: _Values | None) -> _Values | None:
    """Django's JSON would cut a time to the millisecond, and an undo would put that back."""
    return values and {
        k: v.isoformat() if isinstance(v, datetime) else v for k, v in values.items()
    }


def values_of(row: Model) -> dict[str, Any]:
    return {column: getattr(row, column) for column in columns_of(type(row))}


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction for all the actions inside it. Lock their tournaments in order of id."""
    with _transaction(), nullcontext() if is_cached_privately() else cached_privately():
        yield


def _transaction() -> transaction.Atomic:
    """Durable: inside any other transaction, a revision could be cached and then rolled back."""
    return transaction.atomic(durable=not is_cached_privately())


@contextmanager
def writing(
    actor: Actor, kind: str, *, even_if_finished: bool = False, even_if_deleted: bool = False
) -> Iterator[Write]:
    """One transaction. A write that edits nothing leaves no Change, unless it cannot be undone."""
    with suppress(Tournament.DoesNotExist):
        # A large event is slow to read, and to compare with its draft: not under the lock.
        _stale = load_event(actor.tournament).phase.draft_is_stale
    with _transaction():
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
        for rule in AFTER_EVERY_ACTION:
            rule(write)
        _require_schedule_within_limit(write, before=write.event)
        change = _append_change(write, actor, kind) if write.edits or not write.undoable else None
    if change:
        actor.changes.append(change)


@contextmanager
def creating(tournament: Tournament, kind: str) -> Iterator[tuple[Write, Link]]:
    """The first write: saves a new tournament, with its organiser's link."""
    with _transaction():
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
    scheduled = before is not None and before.phases[0].format.has_schedule
    sizing = _SIZE_A_SCHEDULE if scheduled else {table_name(Stage)}
    if not any(edit["table"] in sizing for edit in write.edits):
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
