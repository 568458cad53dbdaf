"""SIGKILL in the middle of writes: `python -m benchmarks.kills [--kills 50]`.

With DATABASE_URL set, it uses that PostgreSQL database, which should be an empty one.
"""

import argparse
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from tests.chesshost.killing import kill_repeatedly
from tests.chesshost.processes import Site

_KILLS_A_DATABASE = 50


def kill_in_batches(folder: Path, options: argparse.Namespace) -> Counter[tuple[str, str]]:
    """Each audit reads the whole database, so SQLite starts afresh now and then."""
    site, tally = Site(folder / "data"), Counter[tuple[str, str]]()
    batch = _KILLS_A_DATABASE
    if url := os.environ.get("DATABASE_URL"):
        site.env["DATABASE_URL"], batch = url, options.kills
    for done in range(0, options.kills, batch):
        kills = min(batch, options.kills - done)
        tally += kill_repeatedly(
            site, kills, seed=options.seed + done, longest_life=options.longest_life
        )
        shutil.rmtree(site.folder)
        print(f"{done + kills} kills so far.", flush=True)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--longest-life", type=float, default=1.0, help="seconds of writing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_in_batches(Path(folder), options)
    print(f"{options.kills} kills, and every audit passed.")
    for (kind, outcome), count in sorted(tally.items()):
        print(f"{kind}s {outcome}: {count}")


if __name__ == "__main__":
    main()
