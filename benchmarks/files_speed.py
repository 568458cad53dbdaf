"""How importing and exporting grow with the field: python benchmarks/files_speed.py

Nine rounds of a Swiss, for 500 players and for 2,000. In step with the size, the ratios are 4.
"""

import os
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import django

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
_SIZES = (500, 2000)


def _cost(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds of CPU and, from a second run, megabytes at the peak."""
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def _costs(players: int) -> dict[str, tuple[float, float]]:
    from pairing.club import pair_club_dutch
    from pairing.simulate import Settings, simulate
    from pairing.trf import Report, write_trf
    from tournaments.actions.setup.imports import import_tournament
    from tournaments.event import Event
    from tournaments.event.rows import read_rows
    from tournaments.files import parts, read_file, write_json

    history = simulate(Settings(players, 9), random.Random(1), pair_club_dutch)
    report = write_trf(Report(history)).encode()
    tournament = import_tournament(read_file(report).rows).tournament
    copy = write_json(Event(read_rows(tournament))).encode()
    return {
        "import TRF": _cost(lambda: import_tournament(read_file(report).rows)),
        "import JSON": _cost(lambda: import_tournament(read_file(copy).rows)),
        "export TRF": _cost(lambda: parts(Event(read_rows(tournament)))[0].text()),
        "export JSON": _cost(lambda: write_json(Event(read_rows(tournament)))),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CHESSHOST_DATA=folder, DJANGO_SETTINGS_MODULE="chesshost.settings")
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        call_command("migrate", verbosity=0)
        small, large = map(_costs, _SIZES)
        connection.close()
    for name, (seconds, megabytes) in large.items():
        slower, larger = seconds / small[name][0], megabytes / small[name][1]
        print(f"{name:12}{seconds:5.1f} s ({slower:.1f}x){megabytes:6.0f} MB ({larger:.1f}x)")


if __name__ == "__main__":
    main()
