"""Housekeeping across all tournaments, and erasing for good."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread

from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from tournaments.actions import hidden
from tournaments.actions.clock import trusted_now
from tournaments.actions.rounds import runs
from tournaments.event.cache import forget_events
from tournaments.event.name_caches import forget_names
from tournaments.models import Tournament
from tournaments.models.tournament import new_epoch

KEPT_AFTER_DELETION = timedelta(days=30)
_SWEEP_SECONDS = 3600.0
_MOST_BYTES_REBUILT = 30 * 1024 * 1024  # rebuilding a larger file would hold up every desk

caches_cleared = Signal()  # tells every cache of pages to empty itself
# For the tables above tournaments, which do the same for their own rows.
erasing_expired, renewing_epochs = Signal(), Signal()
_log = logging.getLogger(__name__)


def renew_epochs(database: str) -> None:
    """Invalidates cached pages after a restore, which makes revision numbers repeat."""
    Tournament.objects.using(database).update(epoch=new_epoch())
    renewing_epochs.send(Tournament, database=database)


def has_expired(tournament: Tournament) -> bool:
    deleted_at = tournament.deleted_at
    return deleted_at is not None and deleted_at < trusted_now() - KEPT_AFTER_DELETION


def erase_expired() -> None:
    """Erases for good what was deleted more than 30 days ago, and what a kill has left."""
    erasing_expired.send(Tournament, before=trusted_now() - KEPT_AFTER_DELETION)
    _remove(hidden.abandoned())
    erase(Tournament.objects.filter(deleted_at__lt=trusted_now() - KEPT_AFTER_DELETION))


def erase(tournaments: QuerySet[Tournament]) -> bool:
    """Removes them, with their links and history, from the tables, memory and SQLite's files."""
    if not tournaments.exists():
        return False
    with transaction.atomic():
        locked = [tournament.pk for tournament in tournaments.select_for_update()]
        hidden.hide(locked)
    _remove(locked)
    return bool(locked)


def _remove(ids: list[int]) -> None:
    if not ids:
        return
    with leaving_no_trace():
        for pk in ids:
            hidden.remove(pk)


@contextmanager
def leaving_no_trace() -> Iterator[None]:
    """What is deleted or overwritten inside it also goes from memory and from SQLite's files."""
    if connection.vendor == "sqlite":
        _sql("PRAGMA secure_delete=ON")
    yield
    if connection.vendor == "sqlite":
        transaction.on_commit(_wipe_free_pages, robust=True)
    _clear_caches()


def keep_sweeping(every: float = _SWEEP_SECONDS) -> Callable[[], None]:
    """Erases expired tournaments at intervals, in a thread. Returns a function to stop it."""
    stop = Event()

    def sweep() -> None:
        while not stop.wait(every):
            try:
                erase_expired()
            except Error as error:
                _log.error("Could not erase expired tournaments: %s", error)
            finally:
                connection.close()
            _clear_caches()  # another process may have erased what this one has cached

    def end() -> None:
        stop.set()
        sweeper.join()

    sweeper = Thread(target=sweep, name="sweeper", daemon=True)
    sweeper.start()
    return end


def _clear_caches() -> None:
    forget_events()
    forget_names()
    runs.forget_ended()
    caches_cleared.send(Tournament)


def _wipe_free_pages() -> None:
    """SQLite keeps old copies of a row in the unused parts of pages and in its log."""
    if _sql("PRAGMA page_count")[0] * _sql("PRAGMA page_size")[0] <= _MOST_BYTES_REBUILT:
        _sql("VACUUM")
    _sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _sql(statement: str) -> tuple[int, ...]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return tuple(cursor.fetchone() or ())
