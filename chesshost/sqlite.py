"""Reading, checking and copying SQLite files, without Django."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath


def uri(path: PurePath) -> str:
    r"""SQLite refuses a host in a URI, so the server of \\server\share goes in the path."""
    text = path.as_uri()
    return text if text.startswith("file:///") else text.replace("file://", "file:////", 1)


def read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{uri(path.absolute())}?mode=ro", uri=True, timeout=20)


def copy(source: Path, target: Path) -> None:
    """Through SQLite's backup API: a plain copy misses writes that are still in the log."""
    with closing(read(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # One file, readable from a locked USB stick.


def is_sound(path: Path) -> bool:
    try:
        with closing(read(path)) as file:
            whole = file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return whole and not file.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def is_open_elsewhere(path: Path) -> bool:
    """With a write-ahead log, even an idle connection keeps others from an exclusive lock."""
    with closing(sqlite3.connect(path, timeout=2, isolation_level=None)) as file:
        file.execute("PRAGMA locking_mode=EXCLUSIVE")
        try:
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                return True
            raise
    return False


def is_damage(error: BaseException) -> bool:
    """For sqlite3's own error, or Django's wrapping of it."""
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
