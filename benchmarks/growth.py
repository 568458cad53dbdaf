"""Time and memory at 200 and 2,000 players: `python -m benchmarks.growth`.

Every page and file of a tournament is asked for with nothing but its rows in memory. The time is
CPU time, the better of two; the memory is the peak of what Python allocates. Ten times the field
should cost ten times as much, and the command exits with 1 if anything costs twenty.
"""

from __future__ import annotations

import argparse
import gc
import os
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from benchmarks.events import open_swiss
from chesshost.server import tune_python
from tests.night import Night
from tests.tournaments.everywhere.routes import addresses_in
from tests.tournaments.everywhere.scenes import furnish
from tournaments.event.cache import forget_events
from tournaments.web.page_cache import forget_pages

Job = Callable[[], object]
_TOO_STEEP = 20
_ROUNDS = 5


def jobs(night: Night) -> Iterator[tuple[str, Job]]:
    yield "read the rows", lambda: (forget_events(), night.event)
    for route, address in dict(reversed(addresses_in(night))).items():
        if "/t/" in address:
            in_last_round = address.replace("/rounds/1/", f"/rounds/{_ROUNDS}/")
            yield route.template.removeprefix("/t/{slug}"), partial(night.client.get, in_last_round)
    yield "enter a result", partial(_change_a_result, night)
    for name, path in (("JSON", "tournament.json"), ("TRF", "rating-report/1.trf")):
        yield f"import {name}", partial(_import, night.get(path).content)
    names = "\n".join(f"{p.name} {p.rating}" for p in night.event.players.values())
    yield "paste the list", partial(Night.create, names, later=True)


def _change_a_result(night: Night) -> None:
    board = night.event.current.boards[0]
    assert night.enter(board, "01" if board.game.result == "10" else "10").status_code == 200


def _import(content: bytes) -> None:
    response = Client().post("/import/", {"file": SimpleUploadedFile("event", content)})
    assert response.status_code in (200, 302), response.status_code


def cost(night: Night, job: Job) -> tuple[float, float]:
    """Milliseconds and megabytes."""
    times = []
    for _ in range(2):
        _forget_all_but_the_rows(night)
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    _forget_all_but_the_rows(night)
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return 1000 * min(times), peak / 1e6


def _forget_all_but_the_rows(night: Night) -> None:
    """As after a write, which leaves nothing derived."""
    event = night.event
    rows = event.rows
    vars(event).clear()
    event.__init__(rows)
    forget_pages()
    gc.collect()


def event_of(players: int) -> Night:
    night = Night(open_swiss(players, _ROUNDS, still_playing=players // 4).tournament.slug)
    furnish(night)
    return night


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of the names of the jobs to run")
    only = parser.parse_args().only
    call_command("migrate", verbosity=0)
    tune_python()
    small, large = event_of(200), event_of(2000)
    print(f"{'':48}{'ms, 200':>9}{'2,000':>8}{'ratio':>7}{'MB, 200':>10}{'2,000':>8}{'ratio':>7}")
    steep = []
    for (name, job), (_, large_job) in zip(jobs(small), jobs(large), strict=True):
        # Some routes only take a POST, and some belong to other formats.
        if only not in name or getattr(job(), "status_code", 200) != 200:
            continue
        (t1, m1), (t2, m2) = cost(small, job), cost(large, large_job)
        print(f"{name:48}{t1:9.0f}{t2:8.0f}{t2 / t1:7.1f}{m1:10.1f}{m2:8.1f}{m2 / m1:7.1f}")
        if max(t2 / t1, m2 / m1) >= _TOO_STEEP:
            steep.append(name)
    print(f"Too steep: {', '.join(steep)}" if steep else "Everything grows in step.")
    return not steep


if __name__ == "__main__":
    sys.exit(not main())
