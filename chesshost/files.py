"""Locks between processes, and files that appear whole or not at all."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

SQLITE_LOGS = ("-wal", "-shm", "-journal")  # What SQLite may keep beside a database.


class Busy(Exception):
    """Another process holds the lock."""


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: float = 0) -> Iterator[None]:
    """Hold a lock that ends with the process, however it dies.

    The file is an empty SQLite database, since SQLite has shared locks on Windows too.
    """
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Busy from error
            raise
        yield


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, removed afterwards unless it was moved."""
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=".chesshost-", suffix=".part")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *SQLITE_LOGS):
            Path(name + suffix).unlink(missing_ok=True)


def put_in_place(source: Path, target: Path) -> None:
    """Rename a finished file so that a power cut leaves the old one or the new one."""
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
