"""The latest events this process has read, so that a revision is worked out only once."""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from tournaments.event.event import Event
from tournaments.event.rows import settled_rows
from tournaments.models import Tournament


@dataclass
class _Slot:
    lock: Lock = field(default_factory=Lock)
    event: Event | None = None


@lru_cache(maxsize=16)
def _slot(slug: str, epoch: str) -> _Slot:
    return _Slot()


def load_event(tournament: Tournament) -> Event:
    """The event at this row's revision, or a later one. Inside a write, use `Write.event`."""
    slot = _slot(tournament.slug, tournament.epoch)
    with slot.lock:
        known = slot.event
        if known is None or known.tournament.revision < tournament.revision:
            known = slot.event = Event(settled_rows(tournament, known.rows if known else None))
        return known


def forget_events() -> None:
    _slot.cache_clear()
