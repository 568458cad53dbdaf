"""SIGKILL in the middle of writes: `python -m benchmarks.kills [--kills 50]`.

With DATABASE_URL set, it uses that PostgreSQL database, which should be an empty one.
"""

import argparse
import os
import tempfile
from pathlib import Path

from tests.chesshost.killing import kill_repeatedly
from tests.chesshost.processes import Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data")
        if url := os.environ.get("DATABASE_URL"):
            site.env["DATABASE_URL"] = url
        tally = kill_repeatedly(site, options.kills, seed=options.seed)
    print(f"{options.kills} kills, and every audit passed.")
    for (kind, outcome), count in sorted(tally.items()):
        print(f"{kind}s {outcome}: {count}")


if __name__ == "__main__":
    main()
