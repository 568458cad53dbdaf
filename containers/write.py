"""The write path: one transaction over a container's own rows and any of its tournaments."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from containers.in_each import Parts, append_changes
from containers.models import Container, ContainerChange, ContainerLink
from tournaments.actions import bulk
from tournaments.actions.write import Actor, Recorder, RefusedError, all_or_nothing, values_of
from tournaments.models import Change, Tournament
from tournaments.models.tournament import new_epoch

C = TypeVar("C", bound=Container)
M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class ContainerActor(Generic[C]):
    container: C
    who: str
    name: str = ""
    device: str = ""
    changes: list[ContainerChange] = field(default_factory=list)  # made so far
    # Run under the lock, before the first change. Each may raise `RefusedError`.
    preconditions: list[Callable[[], None]] = field(default_factory=list)

    @classmethod
    def of(cls, link: ContainerLink, device: str = "") -> ContainerActor[Any]:
        return cls(link.container, link.who, link.name, device)

    def history(self) -> QuerySet[Any]:
        changes: QuerySet[Any] = self.container.changes.all()
        return changes

    def within(self, tournament: Tournament) -> Actor:
        # A copy: a desk refreshes its actor's row, and an event's rows are shared.
        return Actor(copy(tournament), self.who, self.name, device=self.device)


class ContainerWrite(Recorder, Generic[C]):
    def __init__(self, actor: ContainerActor[C], container: C) -> None:
        super().__init__()
        self.container = container
        self.is_joint = False  # if so, no tournament's part of it can be undone alone
        self._actor = actor
        self._within: list[Actor] = []
        self._in_each: list[Change] = []

    def within(self, tournament: Tournament) -> Actor:
        """For any action of `tournaments`. What it changes is saved, and undone, with the rest."""
        # As it is now: the caller's row may be from before this write's earlier actions.
        actor = self._actor.within(Tournament.objects.get(pk=tournament.pk))
        self._within.append(actor)
        return actor

    @contextmanager
    def in_each(self, kind: str) -> Iterator[Parts]:
        """For labels in many of its tournaments: see `containers.in_each`."""
        parts: Parts = defaultdict(Recorder)
        yield parts
        actor = self._actor
        self._in_each += append_changes(
            parts, kind=kind, who=actor.who, who_name=actor.name, device=actor.device
        )

    @property
    def parts(self) -> list[Change]:
        within = (change for actor in self._within for change in actor.changes)
        return sorted((*within, *self._in_each), key=lambda change: change.pk)

    def update(self, row: M, **values: Any) -> M:
        now = super().update(row, **values)
        if isinstance(now, Container) and now is not row:
            self.container = cast(C, now)
            if any(getattr(now, column) != getattr(row, column) for column in now.SHOWN_BELOW):
                refresh_pages(now.tournaments())
        return now

    def delete(self, rows: Iterable[Model]) -> None:
        """Nothing cascades: give the rows that refer to a row before it."""
        for row in rows:
            self._record(row, values_of(row), None)
            bulk.delete(type(row), [row.pk])


def refresh_pages(tournaments: Iterable[Tournament]) -> None:
    """Gives them new stamps, for their pages show what they are part of."""
    Tournament.objects.filter(pk__in=[each.pk for each in tournaments]).update(epoch=new_epoch())


@contextmanager
def writing(
    actor: ContainerActor[C], kind: str, *, even_if_deleted: bool = False
) -> Iterator[ContainerWrite[C]]:
    """A write that changes nothing leaves no Change, unless it cannot be undone."""
    with all_or_nothing():
        rows = type(actor.container)._default_manager.filter(pk=actor.container.pk)
        container = rows.select_for_update().first()
        if container is None or (container.deleted_at and not even_if_deleted):
            raise RefusedError(_("%(name)s has been deleted.") % {"name": actor.container})
        list(container.tournaments().select_for_update().values_list("pk"))
        for require in () if actor.changes else actor.preconditions:
            require()
        write = ContainerWrite(actor, container)
        yield write
        changed = write.edits or write.parts or write.reverses or not write.undoable
        change = _append_change(write, actor, kind) if changed else None
    if change:
        actor.changes.append(change)


@contextmanager
def creating(container: C, kind: str) -> Iterator[tuple[ContainerWrite[C], ContainerLink]]:
    """The first write: saves a new container, with its organiser's link."""
    with all_or_nothing():
        container.save()
        link = container.links.create(role=ContainerLink.Role.ORGANISER)
        actor = ContainerActor.of(link)
        write = ContainerWrite(actor, container)
        yield write, link
        write.edits, write.undoable = [], False
        _append_change(write, actor, kind)
    container.refresh_from_db()


def _append_change(
    write: ContainerWrite[C], actor: ContainerActor[C], kind: str
) -> ContainerChange:
    revision = write.container.revision + 1
    bulk.update(write.container, {"revision": revision})
    if write.is_joint:
        Change.objects.filter(pk__in=[part.pk for part in write.parts]).update(kind=Change.JOINT)
    change: ContainerChange = write.container.changes.create(
        revision=revision,
        who=actor.who,
        who_name=actor.name,
        device=actor.device,
        kind=kind,
        summary=write.summary,
        edits=write.edits,
        parts=[(part.tournament_id, part.revision) for part in write.parts],
        undoable=write.undoable,
        reverses=write.reverses,
    )
    return change
