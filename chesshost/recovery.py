"""Noticing that the SQLite database is lost, and saying which backup to restore."""

import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from chesshost import sqlite

_MARKER = "database-created"  # Tells a lost database from a first start.


class LostDatabaseError(CommandError):
    pass


def note_database_created() -> None:
    with suppress(OSError):  # A read-only disk still serves pages.
        (settings.DATA_DIR / _MARKER).touch()


def refuse_if_lost(database: Path) -> None:
    """Call it before Django connects, which would create an empty database and drop the log."""
    existed = (settings.DATA_DIR / _MARKER).exists() or bool(backups())
    if not database.exists():
        lost = "is missing, as after an interrupted restore" if existed else ""
    elif not database.stat().st_size:
        lost = "is empty (0 bytes)"
    else:
        lost = "has lost its tables" if existed and not _has_tables(database) else ""
    if lost:
        raise LostDatabaseError(
            f"The database {database} {lost}. Nothing was changed. {restore_advice()} "
            f"To start again with no tournaments, rename the folder {settings.DATA_DIR}."
        )


def restore_advice() -> str:
    if not (backup := latest_sound_backup()):
        return (
            "The data folder has no sound backup. If you have one elsewhere, "
            "`chesshost restore FILE` puts it back."
        )
    made, path = backup
    return (
        f"The latest sound backup is from {made:%d %B %Y, %H:%M}. "
        f'With ChessHost stopped, put it back with: {_command()} restore "{path}"'
    )


def latest_sound_backup() -> tuple[datetime, Path] | None:
    for modified, path in backups():
        if _is_restorable(path, modified):
            return datetime.fromtimestamp(modified), path
    return None


def _command() -> str:
    """After scripts/run, or in the download, the command is not on the PATH."""
    if getattr(sys, "frozen", False):
        command = sys.executable
    else:
        command = shutil.which("chesshost", path=Path(sys.executable).parent) or "chesshost"
    return f'"{command}"' if " " in command else command


def backups() -> list[tuple[float, Path]]:
    """Those in the data folder, with when each was written, latest first."""
    found = []
    for path in (settings.DATA_DIR / "backups").glob("*.sqlite3"):
        with suppress(FileNotFoundError):  # A running server has just rotated it out.
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


@lru_cache(maxsize=32)  # Every request that meets the damage asks.
def _is_restorable(path: Path, modified: float) -> bool:
    try:
        return _has_tables(path) and sqlite.is_sound(path)
    except sqlite3.Error:
        return False


def _has_tables(path: Path) -> bool:
    with closing(sqlite.read(path)) as file:
        return bool(file.execute("SELECT 1 FROM sqlite_master").fetchone())
