"""A club's results beside a large import and pairing: `python -m benchmarks.neighbours`.

A real server. A desk of eight players changes a result twenty times a second meanwhile.
"""

from __future__ import annotations

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.chesshost.processes import Site
from tests.chesshost.remote import Remote, games
from tests.sizes import played_report

_PRESSES = 6


def beside(name: str, site: Site, club: Remote, job: Callable[[], object]) -> None:
    game, waits, began = games(site, club.slug, 1)[0], [], time.monotonic()
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(job)
        while not work.done():
            result, start = "01" if game.result == "10" else "10", time.monotonic()
            assert club.enter(game, result).status == 200
            waits.append(1000 * (time.monotonic() - start))
            game = game._replace(result=result)
            time.sleep(0.05)
        work.result()
    seconds, median = time.monotonic() - began, statistics.median(waits)
    print(f"{name:32}{seconds:8.1f}{len(waits):9}{median:12.0f}{max(waits):12.0f}", flush=True)


def press_pair(desk: Remote, number: int) -> None:
    with ThreadPoolExecutor(_PRESSES) as threads:
        for _ in range(_PRESSES):
            threads.submit(desk.post, f"rounds/{number}/draw/", asked="")
    desk.wait_for_pairing()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--played", type=int, default=10, help="rounds, by 2,000 players")
    parser.add_argument("--workers")
    options = parser.parse_args()
    workers = ("--workers", options.workers) if options.workers else ()
    with tempfile.TemporaryDirectory() as folder:
        site, report = Site(Path(folder, "data")), Path(folder, "open.trf")
        report.write_bytes(played_report(2000, options.played, planned=options.played + 1))
        with site.serving(*workers) as server:
            club = Remote(server).create(8)
            club.post("rounds/1/publish/")
            print(f"{'':32}{'s':>8}{'results':>9}{'median, ms':>12}{'worst, ms':>12}")
            beside("Nothing else", site, club, lambda: time.sleep(1))
            beside(
                "chesshost import", site, club, lambda: site.start("import", report).communicate()
            )
            [(secret,)] = site.query("SELECT secret FROM $link ORDER BY id DESC LIMIT 1")
            desk = Remote(server, f"/key/{secret}/")
            beside("Opening its desk", site, club, desk.get)
            beside("Six presses of Pair", site, club, lambda: press_pair(desk, options.played + 1))
            assert len(games(site, desk.slug, options.played + 1)) == 1000


if __name__ == "__main__":
    main()
