"""Files that appear whole or not at all."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SQLITE_LOGS = ("-wal", "-shm", "-journal")  # What SQLite may keep beside a database.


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
