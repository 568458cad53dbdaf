"""Backup and restore. A backup is always one SQLite file, whichever database it came from."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from chesshost import database, recovery, sqlite
from chesshost.files import SQLITE_LOGS, put_in_place, scratch_file
from tournaments.actions.upkeep import renew_epochs

_FILE = "backup"  # The alias under which Django sees a backup file.
_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(target: Path) -> None:
    _check_target(target)
    with database.in_use(), scratch_file(target.parent) as scratch:
        if connection.vendor == "sqlite":
            copy_live_sqlite(scratch)
        else:
            database.migrate()
            _copy_postgresql(scratch)
        for suffix in SQLITE_LOGS:  # An older file's log would be replayed into this one.
            Path(f"{target}{suffix}").unlink(missing_ok=True)
        put_in_place(scratch, target)


def restore(source: Path) -> Path | None:
    """Replace the database, and return where the old one is kept, if there was one."""
    if not _is_sqlite(source):
        raise CommandError(f"{source} is not a ChessHost backup. Nothing was changed.")
    with database.in_use(alone=True), scratch_file(settings.DATA_DIR) as staged:
        # All that can go wrong with the file goes wrong on this copy.
        _stage(source, staged)
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
        return replace(staged)


def _check_target(target: Path) -> None:
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a file, such as {target / 'club.sqlite3'}.")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent}.")
    live = target.name.startswith("chesshost.sqlite3") or target.suffix == ".lock"
    if live and target.parent.samefile(settings.DATA_DIR):
        raise CommandError(f"{target} is part of the live database. Choose another name.")
    if target.exists() and not (target.is_file() and _is_replaceable(target)):
        raise CommandError(f"{target} exists and is not a backup. Choose another name.")


def _is_replaceable(path: Path) -> bool:
    if not path.stat().st_size:
        return True
    try:
        with closing(sqlite.read(path)) as file:
            return bool(_migrations(file))
    except sqlite3.DatabaseError:
        return False


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _migrations(file: sqlite3.Connection) -> list[tuple[str, str]]:
    if not file.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
        return []
    applied = file.execute("SELECT app, name FROM django_migrations")
    return [(app, name) for app, name in applied if app in settings.OWN_APPS]


def copy_live_sqlite(target: Path) -> None:
    """Refuses a lost or damaged database, which must not take the place of a good backup."""
    live = database.sqlite_path()
    recovery.refuse_if_lost(live)
    if not live.exists():
        raise CommandError(f"There is nothing to back up: {settings.DATA_DIR} has no database.")
    sqlite.copy(live, target)
    if not sqlite.is_sound(target):
        raise CommandError(
            f"The database is damaged, so no backup was made. {recovery.restore_advice()}"
        )


def _stage(source: Path, staged: Path) -> None:
    damaged = CommandError(f"{source} is damaged or incomplete. Nothing was changed.")
    try:
        sqlite.copy(source, staged)
        sound = sqlite.is_sound(staged)
    except sqlite3.DatabaseError as error:
        if not sqlite.is_damage(error):
            raise
        sound = False
    if not sound:
        raise damaged
    with closing(sqlite.read(staged)) as file:
        migrations = _migrations(file)
    if not migrations:
        raise CommandError(f"{source} is not a ChessHost backup. Nothing was changed.")
    if database.is_newer(migrations):
        raise CommandError(f"{source} is from a newer ChessHost. Upgrade, then restore again.")
    with _attached(staged):
        _migrate_file()
        if not set(_tables()) <= set(connections[_FILE].introspection.table_names()):
            raise damaged
        renew_epochs(_FILE)  # On the copy, so that no kill can come between this and the restore.


def _replace_sqlite(staged: Path) -> Path | None:
    """The old files are moved and never opened, since they may be corrupt."""
    connection.close()
    live = database.sqlite_path()
    kept = database.new_backup_path("before-restore")
    # The log goes along: it holds the latest writes, and would corrupt the new database.
    # It is copied first, so that a kill at any step leaves the old database whole somewhere.
    logs = [suffix for suffix in SQLITE_LOGS if Path(f"{live}{suffix}").exists()]
    for suffix in logs:
        with scratch_file(kept.parent) as scratch:
            shutil.copyfile(f"{live}{suffix}", scratch)
            put_in_place(scratch, Path(f"{kept}{suffix}"))
    if live.exists():
        live.replace(kept)
    for suffix in logs:
        Path(f"{live}{suffix}").unlink()
    put_in_place(staged, live)
    return kept if kept.exists() else None


def _replace_postgresql(staged: Path) -> Path | None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = 'chesshost' AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone()[0]:
            raise CommandError("Another ChessHost uses this database. Stop it, then restore again.")
    in_service = MigrationRecorder(connection).has_table()
    database.migrate()
    kept = database.new_backup_path("before-restore") if in_service else None
    if kept:
        with scratch_file(kept.parent) as scratch:
            _copy_postgresql(scratch)
            put_in_place(scratch, kept)
    with _attached(staged), transaction.atomic(), connection.cursor() as cursor:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), _tables()))
        _copy_rows(_FILE, DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)
    return kept


def _copy_postgresql(target: Path) -> None:
    with _attached(target):
        _migrate_file()
        with transaction.atomic(_FILE), transaction.atomic(), connection.cursor() as cursor:
            # Every table as it stood at one instant.
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _copy_rows(DEFAULT_DB_ALIAS, _FILE)


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    """Open an SQLite file as a second database."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[_FILE] = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def _migrate_file() -> None:
    call_command("migrate", database=_FILE, interactive=False, verbosity=0, skip_checks=True)


def _models() -> list[type[Model]]:
    return apps.get_models(include_auto_created=True)


def _tables() -> list[str]:
    return [model._meta.db_table for model in _models()]


def _copy_rows(source: str, target: str) -> None:
    """In any order, as foreign keys are checked at the commit."""
    for model in _models():
        for row in model._base_manager.using(source).order_by("pk").iterator():
            # Raw, as fixtures are loaded: timestamps keep their values.
            row.save_base(raw=True, force_insert=True, using=target)
