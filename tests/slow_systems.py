"""Pairing systems for a search's own process to import. `PAIRING_GATE` names a folder."""

import os
import time
from pathlib import Path

from pairing.club import pair_club_dutch


def gated(history, concession):
    """Leaves a file named by its process, and pairs once there is one named `open`."""
    folder = Path(os.environ["PAIRING_GATE"])
    (folder / f"{os.getpid()}.search").touch()
    deadline = time.monotonic() + 120
    while not (folder / "open").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return pair_club_dutch(history, concession)


def crashing(history, concession):
    os._exit(3)
