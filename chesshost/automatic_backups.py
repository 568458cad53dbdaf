"""The backups that a server on SQLite makes by itself, and how long they are kept."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from filelock import FileLock, Timeout

from chesshost import backups, database, recovery, sqlite
from chesshost.files import put_in_place, remove_abandoned, scratch_file
from tournaments.actions.clock import BACKUPS_KEPT, trusted_now

_REASON = "automatic"
_HOUR = 60 * 60
_DAY = 24 * _HOUR
_CHECK_SECONDS = 5
_RETRY_SECONDS = 10 * 60
_LATEST_KEPT = 3
_DAYS_KEPT = 7
_log = logging.getLogger(__name__)


def keep_backing_up() -> Callable[[], None]:
    """Works in a thread. Returns a function that stops it and backs up what has changed."""
    if connection.vendor != "sqlite":
        return lambda: None
    stop = Event()

    def work() -> None:
        pause: float = 0
        while not stop.wait(pause):
            started = time.monotonic()
            done = _attempt(stopping=False)
            # A large database must not spend more than a twentieth of its time being copied.
            pause = max(_CHECK_SECONDS, 20 * (time.monotonic() - started))
            pause = pause if done else _RETRY_SECONDS

    def end() -> None:
        stop.set()
        thread.join()
        _attempt(stopping=True)

    thread = Thread(target=work, name="backups", daemon=True)
    thread.start()
    return end


def back_up_if_due(*, stopping: bool = False) -> None:
    if not _is_due(stopping):
        return
    with suppress(Timeout), FileLock(settings.DATA_DIR / "backup.lock", timeout=0):
        if not _is_due(stopping):  # Another worker has just made it.
            return
        target = database.new_backup_path(_REASON)
        # Filling the disk, even for a moment, would keep results from being saved.
        if shutil.disk_usage(target.parent).free < 3 * database.sqlite_path().stat().st_size:
            raise CommandError("The disk is nearly full.")
        with scratch_file(target.parent) as scratch:
            backups.copy_live_sqlite(scratch)
            put_in_place(scratch, target)
        _rotate()


def tidy() -> None:
    """Removes what killed commands left, and old copies made before upgrades."""
    folder: Path = settings.DATA_DIR / "backups"
    remove_abandoned(settings.DATA_DIR)
    remove_abandoned(folder)
    oldest = (trusted_now() - BACKUPS_KEPT).timestamp()
    for copy in folder.glob(f"{database.BEFORE_UPGRADE}-*.sqlite3"):
        with suppress(OSError):
            if copy.stat().st_mtime < oldest:
                copy.unlink()


def _attempt(*, stopping: bool) -> bool:
    try:
        back_up_if_due(stopping=stopping)
    except (CommandError, Error, OSError, sqlite3.Error) as error:
        advice = f" {recovery.restore_advice()}" if sqlite.is_damage(error) else ""
        _log.error("The automatic backup failed: %s%s", error, advice)
        return False
    finally:
        connection.close()
    return True


def _is_due(stopping: bool) -> bool:
    existing = _existing()
    with closing(sqlite.read(database.sqlite_path())) as live:
        tournaments, last_change = _progress(live)
        if not existing:
            return tournaments > 0
        made, latest = existing[0]
        try:
            with closing(sqlite.read(latest)) as copy:
                saved = _progress(copy)
        except sqlite3.Error:
            return True
        age = time.time() - made
        if not 0 <= age < _DAY:
            return True
        if (tournaments, last_change) == saved:
            return False
        finishes = "SELECT 1 FROM tournaments_change WHERE id > ? AND kind = 'finish'"
        finished = live.execute(finishes, [saved[1]]).fetchone()
        rewound = last_change < saved[1]  # by a restore
        return bool(stopping or age >= _HOUR or finished or rewound)


def _progress(file: sqlite3.Connection) -> tuple[int, int]:
    tournaments, last_change = file.execute(
        "SELECT (SELECT count(*) FROM tournaments_tournament), "
        "(SELECT coalesce(max(id), 0) FROM tournaments_change)"
    ).fetchone()
    return tournaments, last_change


def _existing() -> list[tuple[float, Path]]:
    """When each was made, latest first."""
    return [each for each in recovery.backups() if each[1].name.startswith(f"{_REASON}-")]


def _rotate() -> None:
    """Only after a sound backup, so that a damaged database never displaces the good ones."""
    now = time.time()
    for made, path in _existing():
        if made > now:  # Made by a fast clock, it would pass for the latest for weeks.
            os.utime(path, (now - _HOUR, now - _HOUR))
    oldest = (trusted_now() - BACKUPS_KEPT).timestamp()
    days: set[date] = set()
    for index, (made, path) in enumerate(_existing()):
        day = date.fromtimestamp(made)
        last_of_its_day = day not in days and len(days) < _DAYS_KEPT
        days.add(day)
        if index and (made < oldest or not (index < _LATEST_KEPT or last_of_its_day)):
            path.unlink(missing_ok=True)
    tidy()
