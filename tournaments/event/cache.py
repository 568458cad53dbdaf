"""The latest events this process has read, so that a revision is worked out only once."""

from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from django.db import connection

from tournaments.event.carry import carry_over
from tournaments.event.event import Event, stamp_at
from tournaments.event.rows import consistent_rows
from tournaments.models import Tournament

_TABLE = Tournament._meta.db_table
_VERSION_QUERY = f"SELECT epoch, revision FROM {_TABLE} WHERE slug = %s AND deleted_at IS NULL"


@dataclass
class _CachedEvent:
    lock: Lock = field(default_factory=Lock)
    event: Event | None = None


@lru_cache(maxsize=16)
def _cached(slug: str, epoch: str) -> _CachedEvent:
    return _CachedEvent()


class Version(NamedTuple):
    """A tournament's current revision. For a cached public page, it is the only query."""

    slug: str
    epoch: str
    revision: int

    @property
    def stamp(self) -> str:
        return stamp_at(self.epoch, self.revision)

    def event_in_memory(self) -> Event | None:
        known = _cached(self.slug, self.epoch).event
        return known if known and known.tournament.revision >= self.revision else None


def current_version(slug: str) -> Version | None:
    """Raw SQL: through the ORM, this would be most of the cost of a cached page."""
    with connection.cursor() as cursor:
        cursor.execute(_VERSION_QUERY, [slug])
        row = cursor.fetchone()
    return Version(slug, *row) if row else None


def load_event(tournament: Tournament) -> Event:
    """The event at this row's revision, or a later one. Inside a write, use `Write.event`."""
    cached = _cached(tournament.slug, tournament.epoch)
    with cached.lock:
        known = cached.event
        if known is None or known.tournament.revision < tournament.revision:
            # A copy: if the caller refreshed its row, these rows would get a newer revision.
            fresh = Event(consistent_rows(copy(tournament), known.rows if known else None))
            if known:
                carry_over(known, fresh)
            known = cached.event = fresh
        return known


def forget_events() -> None:
    _cached.cache_clear()
