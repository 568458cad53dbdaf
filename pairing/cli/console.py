"""Files, the two output streams and the exit codes."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path

_MAX_BYTES = 16_000_000


class Exit(IntEnum):
    """The exit codes, which are those of bbpPairings."""

    DONE = 0
    NO_PAIRING_OR_DIFFERS = 1  # no legal pairing, or a check found differences
    UNEXPECTED = 2
    BAD_REQUEST = 3
    TOO_LARGE = 4
    NO_ACCESS = 5
    INTERRUPTED = 130


class CommandError(Exception):
    def __init__(self, message: str, code: Exit = Exit.BAD_REQUEST) -> None:
        super().__init__(message)
        self.code = code


def read(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}", Exit.NO_ACCESS) from None
    if len(data) > _MAX_BYTES:
        raise CommandError(f"{path} is larger than {_MAX_BYTES:,} bytes", Exit.TOO_LARGE)
    return data


def save(path: str, text: str) -> None:
    try:
        Path(path).write_bytes(text.encode())
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}", Exit.NO_ACCESS) from None


def write_lines(lines: Iterable[str], path: str = "") -> None:
    """Write to `path`, or else to standard output, replacing characters that it cannot encode."""
    text = "".join(f"{line}\n" for line in lines)
    if path:
        save(path, text)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(text.encode(encoding, "replace").decode(encoding))
        sys.stdout.flush()


def print_error(message: str) -> None:
    print("pairing:", " ".join(message.split()), file=sys.stderr)
