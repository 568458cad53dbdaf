"""The latest events this process has read, so that a revision is worked out only once."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from threading import Lock
from typing import NamedTuple

from cachetools import TLRUCache
from django.db import connection

from tournaments.event.carry import carry_over
from tournaments.event.event import Event, stamp_at
from tournaments.event.rows import consistent_rows
from tournaments.models import Tournament

_TABLE = Tournament._meta.db_table
_VERSION_QUERY = (
    f"SELECT epoch, revision, timer_ends_at FROM {_TABLE} WHERE slug = %s AND deleted_at IS NULL"
)

_MOST_ROWS = 150_000  # each takes about 1.6 kB, with all that pages derive from it
_LEAST_COUNTED = 500  # an event costs something even with no rows
# A larger one counts as this, so that it can be used without pushing out all the others.
_MOST_COUNTED = 100_000
_OVERSIZED_IDLE_SECONDS = 300


@dataclass
class _CachedEvent:
    lock: Lock = field(default_factory=Lock)
    event: Event | None = None


def _size(cached: _CachedEvent) -> int:
    rows = sum(map(len, cached.event.rows.tables.values())) if cached.event else 0
    return min(max(rows, _LEAST_COUNTED), _MOST_COUNTED)


def _expiry(key: object, cached: _CachedEvent, now: float) -> float:
    return now + _OVERSIZED_IDLE_SECONDS if _size(cached) == _MOST_COUNTED else inf


_events = TLRUCache[tuple[str, str], _CachedEvent](_MOST_ROWS, _expiry, getsizeof=_size)
_events_lock = Lock()
_private = ContextVar[dict[tuple[str, str], _CachedEvent] | None]("private events", default=None)


@contextmanager
def cached_privately() -> Iterator[None]:
    """Around a transaction of several writes: it may roll back, so others must not see them."""
    token = _private.set({})
    try:
        yield
    finally:
        _private.reset(token)


def is_cached_privately() -> bool:
    return _private.get() is not None


def _cached(slug: str, epoch: str) -> _CachedEvent:
    """Stores it afresh, which weighs it again and evicts the least recently used."""
    with _events_lock:
        cached = _events[slug, epoch] = _events.pop((slug, epoch), _CachedEvent())
    if (private := _private.get()) is None:
        return cached
    return private.setdefault((slug, epoch), _CachedEvent(event=cached.event))


class Version(NamedTuple):
    """A tournament's current revision. For a cached public page, it is the only query."""

    slug: str
    epoch: str
    revision: int
    timer_ends_at: datetime | None

    @property
    def stamp(self) -> str:
        return stamp_at(self.epoch, self.revision, self.timer_ends_at)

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
            _cached(tournament.slug, tournament.epoch)  # at its new size
        return known


def forget_events() -> None:
    with _events_lock:
        _events.clear()
