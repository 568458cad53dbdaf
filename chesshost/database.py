"""Getting the database ready for a command."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, ReadWriteLock, Timeout

from chesshost import recovery, sqlite
from chesshost.files import put_in_place, scratch_file

BEFORE_UPGRADE = "before-upgrade"
_MIGRATION_LOCK = int.from_bytes(b"chess")


class NewerDatabaseError(CommandError):
    pass


@contextmanager
def in_use(*, alone: bool = False) -> Iterator[None]:
    """Any number of commands may use the data folder at once, but a restore needs it alone."""
    for path in (settings.DATA_DIR / name for name in ("in-use.lock", "importing.lock")):
        if path.exists() and path.stat().st_size:
            os.truncate(path, 0)  # These locks are empty SQLite files, so any content is junk.
    lock = ReadWriteLock(settings.DATA_DIR / "in-use.lock", timeout=1, is_singleton=False)
    try:
        with closing(lock), lock.write_lock() if alone else lock.read_lock():
            yield
    except Timeout:
        raise CommandError(
            "ChessHost is running. Stop it (Ctrl+C in its window), then restore again."
            if alone
            else "A restore is in progress. Try again when it has finished."
        ) from None


def migrate() -> None:
    with _one_at_a_time():
        if prepare_to_migrate():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        if connection.vendor == "sqlite":
            recovery.note_database_created()


def prepare_to_migrate() -> bool:
    """Say whether migrations are pending, having copied an SQLite database if they are."""
    if connection.vendor == "sqlite":
        recovery.refuse_if_lost(sqlite_path())
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if is_newer(applied):
        raise NewerDatabaseError(
            "A newer ChessHost has upgraded this database. Upgrade this one too, or restore a "
            f"backup from before the upgrade (look in {settings.DATA_DIR / 'backups'})."
        )
    pending = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    if pending and applied and connection.vendor == "sqlite":
        target = new_backup_path(BEFORE_UPGRADE)
        with scratch_file(target.parent) as scratch:
            sqlite.copy(sqlite_path(), scratch)
            put_in_place(scratch, target)
    return pending


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    return any(app in settings.OWN_APPS and (app, name) not in known for app, name in applied)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Servers that start together must not both migrate."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "setup.lock", timeout=600):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # Which releases the lock.


def sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def new_backup_path(reason: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{reason}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
