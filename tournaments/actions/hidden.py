"""Tournaments that are out of sight while they are imported or erased, a piece at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection
from django.db.models import Model
from django.utils import timezone
from filelock import ReadWriteLock, Timeout

from tournaments.actions import bulk
from tournaments.actions.write import all_or_nothing
from tournaments.event.rows import TABLES
from tournaments.models import Change, Link, Tournament

ROWS_IN_A_PIECE = 2_000
_TOURNAMENTS_IN_A_PIECE = 100
_CHANGES_IN_A_PIECE = 50  # a draw's can be megabytes


@contextmanager
def _import_lock() -> Iterator[ReadWriteLock]:
    """Imports share it, and the system releases it if their process is killed."""
    lock = ReadWriteLock(settings.DATA_DIR / "importing.lock", is_singleton=False)
    try:
        yield lock
    finally:
        lock.close()


@contextmanager
def built_out_of_sight(tournaments: Sequence[Tournament]) -> Iterator[None]:
    """Saves them hidden. The block ends by storing the `epoch` and `deleted_at` that each keeps."""
    # PostgreSQL locks rows, so there one long transaction holds nobody up.
    with _import_lock() as lock, lock.read_lock() if _has_one_lock() else all_or_nothing():
        saved: list[Tournament] = []
        try:
            for batch in bulk.batches(tournaments, _TOURNAMENTS_IN_A_PIECE):
                with bulk.piece():
                    for tournament in batch:
                        _save_hidden(tournament)
                saved += batch
            yield
        except Exception:
            for tournament in saved if _has_one_lock() else ():
                remove(tournament.pk)
            raise


def _save_hidden(tournament: Tournament) -> None:
    shown = tournament.epoch, tournament.deleted_at
    tournament.epoch, tournament.deleted_at = Tournament.HIDDEN, timezone.now()
    tournament.save()
    tournament.epoch, tournament.deleted_at = shown


def hide(ids: list[int]) -> None:
    """From now on they are gone for everyone. They must be deleted already."""
    Link.objects.filter(tournament__in=ids).delete()
    Tournament.objects.filter(pk__in=ids).update(epoch=Tournament.HIDDEN)


def abandoned() -> list[int]:
    """What a killed import or erasure has left. While an import runs, there is no telling."""
    hidden = Tournament.with_hidden.filter(epoch=Tournament.HIDDEN)
    if hidden.exists():
        with suppress(Timeout), _import_lock() as lock, lock.write_lock(timeout=0):
            return list(hidden.values_list("pk", flat=True))
    return []


def remove(pk: int) -> None:
    """Deletes a hidden tournament's rows, and last its own, so that it can be begun again."""
    if not Tournament.with_hidden.filter(pk=pk, epoch=Tournament.HIDDEN).exists():
        return
    _empty(Change, {"tournament": pk}, _CHANGES_IN_A_PIECE)
    for model, lookup in reversed(TABLES.items()):
        _empty(model, {lookup: pk}, ROWS_IN_A_PIECE)
    Tournament.with_hidden.filter(pk=pk).delete()


def _empty(model: type[Model], where: dict[str, int], size: int) -> None:
    ids = list(model._default_manager.filter(**where).values_list("pk", flat=True))
    for batch in bulk.batches(ids, size):
        with bulk.piece():
            bulk.delete(model, batch)


def _has_one_lock() -> bool:
    return connection.vendor == "sqlite"
