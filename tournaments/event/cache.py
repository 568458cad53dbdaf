"""The latest events this process has read, so that a revision is worked out only once."""

from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from django.db import connection

from tournaments.event.carry import carry_over
from tournaments.event.event import Event, stamp_at
from tournaments.event.rows import settled_rows
from tournaments.models import Tournament

_TABLE = Tournament._meta.db_table
_VERSION_QUERY = f"SELECT epoch, revision FROM {_TABLE} WHERE slug = %s AND deleted_at IS NULL"


@dataclass
class _Slot:
    lock: Lock = field(default_factory=Lock)
    event: Event | None = None


@lru_cache(maxsize=16)
def _slot(slug: str, epoch: str) -> _Slot:
    return _Slot()


class Version(NamedTuple):
    """Which revision a tournament is at: all that a public request asks of the database."""

    slug: str
    epoch: str
    revision: int

    @property
    def stamp(self) -> str:
        return stamp_at(self.epoch, self.revision)

    def event_in_memory(self) -> Event | None:
        known = _slot(self.slug, self.epoch).event
        return known if known and known.tournament.revision >= self.revision else None


def current_version(slug: str) -> Version | None:
    """Through the ORM, this would be most of the cost of a cached page."""
    with connection.cursor() as cursor:
        cursor.execute(_VERSION_QUERY, [slug])
        row = cursor.fetchone()
    return Version(slug, *row) if row else None


def load_event(tournament: Tournament) -> Event:
    """The event at this row's revision, or a later one. Inside a write, use `Write.event`."""
    slot = _slot(tournament.slug, tournament.epoch)
    with slot.lock:
        known = slot.event
        if known is None or known.tournament.revision < tournament.revision:
            # A copy: the caller may refresh its row, which would date these rows anew.
            fresh = Event(settled_rows(copy(tournament), known.rows if known else None))
            if known:
                carry_over(known, fresh)
            known = slot.event = fresh
        return known


def forget_events() -> None:
    _slot.cache_clear()
