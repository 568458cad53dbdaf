"""Lets a second start find the ChessHost that already serves this data folder."""

import os
from contextlib import suppress

import psutil
from django.conf import settings


def note(address: str) -> None:
    with suppress(OSError):
        (settings.DATA_DIR / "running").write_text(f"{_identity(os.getpid())} {address}")


def address() -> str | None:
    """None unless that very process is alive: another program must not be sent the secret link."""
    with suppress(OSError, ValueError, psutil.Error):
        identity, where = (settings.DATA_DIR / "running").read_text().split()
        if identity == _identity(int(identity.partition("@")[0])):
            return where
    return None


def _identity(pid: int) -> str:
    return f"{pid}@{psutil.Process(pid).create_time():.0f}"  # A process id alone is used again.
