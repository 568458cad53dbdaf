"""Lets a second start find the ChessHost that already serves this data folder."""

import os
from contextlib import suppress
from typing import NamedTuple

import psutil
from django.conf import settings


class Running(NamedTuple):
    address: str
    build: str


def note(address: str) -> None:
    with suppress(OSError):
        line = f"{_identity(os.getpid())} {address} {settings.BUILD}"
        (settings.DATA_DIR / "running").write_text(line)


def find() -> Running | None:
    """None unless that very process is alive: another program must not be sent the secret link."""
    with suppress(OSError, ValueError, psutil.Error):
        identity, address, build = (settings.DATA_DIR / "running").read_text().split()
        if identity == _identity(int(identity.partition("@")[0])):
            return Running(address, build)
    return None


def _identity(pid: int) -> str:
    return f"{pid}@{psutil.Process(pid).create_time():.0f}"  # A process id alone is used again.
