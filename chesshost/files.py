"""Files that appear whole or not at all."""

import os
import re
import socket
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

SQLITE_LOGS = ("-wal", "-shm", "-journal")  # What SQLite may keep beside a database.
_MACHINE = f"{zlib.crc32(socket.gethostname().encode()):08x}"  # A folder may be shared.
_DAY = 24 * 60 * 60


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, removed afterwards unless it was moved."""
    remove_abandoned(folder)
    prefix = f".chesshost-{_MACHINE}-{os.getpid()}-"
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=prefix, suffix=".part")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *SQLITE_LOGS):
            Path(name + suffix).unlink(missing_ok=True)


def remove_abandoned(folder: Path) -> None:
    """Removes scratch files whose process was killed, and any that are over a day old."""
    for path in folder.glob(".chesshost-*.part*"):
        owner = re.match(rf"\.chesshost-{_MACHINE}-(\d{{1,9}})-", path.name)
        killed = owner and not psutil.pid_exists(int(owner[1]))
        with suppress(OSError):
            if killed or path.stat().st_mtime < time.time() - _DAY:
                path.unlink()


def put_in_place(source: Path, target: Path) -> None:
    """Rename a finished file so that a power cut leaves the old one or the new one."""
    with source.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # Its fsync leaves the data in the drive's cache.
            import fcntl

            with suppress(OSError):  # Network folders refuse.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    source.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
