"""Files, the two output streams and the exit codes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from enum import IntEnum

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


def is_same_file(one: str, other: str) -> bool:
    """Neither needs to exist."""
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def without_extension(path: str) -> str:
    return os.path.splitext(path)[0]


def stem(path: str) -> str:
    return without_extension(os.path.basename(path))


def read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}", Exit.NO_ACCESS) from None
    if len(data) > _MAX_BYTES:
        raise CommandError(f"{path} is larger than {_MAX_BYTES:,} bytes", Exit.TOO_LARGE)
    return data


def save(path: str, text: str, beside: str = "") -> None:
    """A bare name is written to the working folder, and also `beside` the input file, where
    callers of bbpPairings look for it. One of the two is enough."""
    targets, faults = [path], []
    if beside and not os.path.dirname(path):
        copy = os.path.join(os.path.dirname(beside), path)
        if not (is_same_file(copy, path) or is_same_file(copy, beside)):
            targets.append(copy)
    for target in targets:
        try:
            with open(target, "wb") as file:
                file.write(text.encode())
        except OSError as error:
            faults.append(f"cannot write {target}: {error.strerror}")
    if len(faults) == len(targets):
        raise CommandError(faults[0], Exit.NO_ACCESS)
    for fault in faults:
        print_error(f"warning: {fault}")


def write_lines(lines: Iterable[str], path: str = "", beside: str = "") -> None:
    """Write to `path`, or else to standard output, replacing characters that it cannot encode."""
    text = "".join(f"{line}\n" for line in lines)
    if path:
        save(path, text, beside)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(text.encode(encoding, "replace").decode(encoding))
        sys.stdout.flush()


def print_error(message: str) -> None:
    print("pairing:", " ".join(message.split()), file=sys.stderr)
