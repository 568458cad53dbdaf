"""A full hall against `chesshost serve`, on loopback: `python -m benchmarks.hall [--phones N]`.

The phones arrive. Then results come in, one a second; halfway through, the round is complete and
the next is paired and published. Last, with the hall empty, a round page is timed against /healthz.
It exits with 1 if a target is missed. Linux only.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import os
import random
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.organiser import ARRIVAL_SECONDS, Organiser
from benchmarks.phones import (
    POLL_SECONDS,
    Connection,
    Hall,
    Phone,
    silent_client,
    slow_client,
)
from benchmarks.proxy import nginx
from benchmarks.sections import EventOrganiser
from tests.chesshost.processes import Server, Site
from tests.chesshost.remote import Remote

_GZIP = {"Accept_Encoding": "gzip"}
Targets = dict[str, bool]  # whether each was met


async def simulate(options: argparse.Namespace, organiser: Organiser, server: Server) -> Targets:
    hall, rng = organiser.hall, random.Random(1)
    players = [pk for (pk,) in organiser.site.query("SELECT id FROM $player")]
    # One phone for each player follows them. Of the others', one in five shows the standings:
    # half of those the top, and half any other part.
    phones = [organiser.follower(player) for player in players[: options.phones]]
    phones += [
        organiser.spectator(
            "" if n % 5 else "standings/",
            rng.choice(players) if options.all_follow else None,
            first_row=rng.choice([0, rng.randrange(0, options.players // options.sections, 15)]),
        )
        for n in range(options.phones - len(phones))
    ]
    languages = random.Random(2).choices(options.languages, k=len(phones))
    tasks = [
        phone.run(rng.uniform(0, ARRIVAL_SECONDS), language)
        for phone, language in zip(phones, languages, strict=True)
    ]
    tasks += [silent_client(hall, rng.uniform(0, ARRIVAL_SECONDS)) for _ in range(options.silent)]
    tasks += [slow_client(hall, rng.uniform(0, ARRIVAL_SECONDS)) for _ in range(options.slow)]
    tasks += [
        organiser.keep_open("desk", partial(organiser.remote.get, **_GZIP)),
        organiser.keep_open(
            "projector", lambda query: server.get(f"{hall.home}screen/{query}", **_GZIP)
        ),
    ]
    crowd = asyncio.gather(*tasks)
    await asyncio.sleep(ARRIVAL_SECONDS + POLL_SECONDS)
    start, used, own, sent = time.monotonic(), _cpu(server), time.process_time(), organiser.sent
    await asyncio.to_thread(organiser.work)
    seconds = time.monotonic() - start
    if crowd.done():
        crowd.result()  # a fault in the simulation itself
    crowd.cancel()
    await asyncio.gather(crowd, return_exceptions=True)
    megabits = (organiser.sent - sent) * 8 / seconds / 1e6
    print(f"{len(phones)} phones, {options.silent} silent and {options.slow} slow connections")
    print(
        f"{seconds:.0f} s; cores used: server {(_cpu(server) - used) / seconds:.2f}, "
        f"phones {(time.process_time() - own) / seconds:.2f}; memory {_memory(server)} MB; "
        f"{megabits:.1f} Mbit/s; load {os.getloadavg()[0]:.1f}"
    )
    return _report(organiser, phones, start) | {"pages under 5 Mbit/s": megabits < 5}


def _report(organiser: Organiser, phones: Sequence[Phone], start: float) -> Targets:
    hall = organiser.hall
    waits = {
        kind: [wait for at, wait in hall.waits[kind] if at > start] for kind in ("poll", "card")
    }
    waits["phones"] = waits["poll"] + waits["card"]
    waits |= {
        "arrival": [wait for _, wait in hall.waits["arrival"]],
        "result": organiser.result_waits,
    }
    print(f"{'':8}{'requests':>9}{'median':>8}{'p99':>8}{'worst':>8}  (ms)")
    for kind, times in waits.items():
        figures = "".join(
            f"{1000 * each:8.0f}" for each in (median(times), _p99(times), max(times))
        )
        print(f"{kind:8}{len(times):9}{figures}")
    never = float("inf")
    last = (
        max(p.round_shown_at.get(organiser.number, never) for p in phones) - organiser.published_at
    )
    print(f"Pairing and showing the draft took {organiser.pairing_wait:.1f} s")
    print(f"The last phone had the new round after {last:.1f} s")
    delays = ", ".join(f"{page} {seconds:.1f} s" for page, seconds in sorted(hall.delays.items()))
    print(f"The longest that a result took to appear: {delays}")
    print(f"Failed requests: {dict(Counter(hall.failures)) or 0}")
    return {
        "no failed request": not hall.failures,
        "p99 under 250 ms": _p99(waits["phones"]) < 0.25,
        "the new round within 5 s": last < 5,
        "a result entered in 100 ms": median(organiser.result_waits) < 0.1,
        "every result shown within 5 s": max(hall.delays.values()) < 5,
    }


async def compare_with_healthz(hall: Hall, round_page: str) -> bool:
    """Eight connections ask without pause. The paths alternate, so that noise affects both."""
    paths = ["/healthz", round_page]
    served: Counter[str] = Counter()
    connections = [Connection(hall.port) for _ in range(8)]

    async def ask(connection: Connection, path: str, until: float) -> None:
        while time.monotonic() < until:
            assert (await connection.get(path))[0] == 200
            served[path] += 1

    for path in paths * 3:
        await asyncio.gather(*(ask(each, path, time.monotonic() + 1) for each in connections))
    for each in connections:
        each.close()
    bare, page = (served[path] / 3 for path in paths)
    print(f"A second: /healthz {bare:.0f}, a round page {page:.0f}; ratio {page / bare:.2f}")
    return page >= bare / 2


def _p99(times: Sequence[float]) -> float:
    return sorted(times)[len(times) * 99 // 100]


def _stats(server: Server) -> list[list[str]]:
    pid = server.process.pid
    pids = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in pids]


def _cpu(server: Server) -> float:
    return sum(int(s[11]) + int(s[12]) for s in _stats(server)) / os.sysconf("SC_CLK_TCK")


def _memory(server: Server) -> int:
    return sum(int(stat[21]) for stat in _stats(server)) * resource.getpagesize() // 10**6


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=1000)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--sections", type=int, default=1, help="share them among an event's")
    parser.add_argument("--round", type=int, default=8, help="the one that ends, of nine")
    parser.add_argument("--seconds", type=int, default=60, help="of results: 20 to 500")
    parser.add_argument("--silent", type=int, default=100)
    parser.add_argument("--slow", type=int, default=50)
    parser.add_argument("--all-follow", action="store_true", help="spectators follow a player too")
    parser.add_argument(
        "--languages", nargs="+", default=["en-GB"], help="of the phones; repeat one to favour it"
    )
    parser.add_argument("--workers", help="run gunicorn, behind nginx")
    return parser.parse_args()


def main() -> bool:
    options = _options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # Its pauses would be counted against the server.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(folder / "data")
        site.run("migrate")
        event = f"{options.players}, {options.round}, still_playing={options.seconds // 2}"
        in_sections = options.sections > 1
        made = f"open_in_sections({event}, sections={options.sections})"
        made = made if in_sections else f"open_swiss({event})"
        link = site.python(f"from benchmarks.events import *\nprint({made}.secret)")
        workers = ("--workers", options.workers) if options.workers else ()
        server = stack.enter_context(site.serving(*workers))
        if workers:
            server.port = stack.enter_context(nginx(folder, server.port))
        remote = Remote(server, f"/key/{link}/")
        hall = Hall(server.port, remote.desk.removesuffix("manage/"))
        organiser = (EventOrganiser if in_sections else Organiser)(
            site, remote, hall, options.round
        )
        targets = asyncio.run(simulate(options, organiser, server))
        targets["half the rate of /healthz"] = asyncio.run(
            compare_with_healthz(hall, organiser.round_page)
        )
        print(server.log.read_text(), end="")
    missed = [target for target, met in targets.items() if not met]
    print(f"Missed: {', '.join(missed)}." if missed else "Every target is met.")
    return not missed


if __name__ == "__main__":
    sys.exit(not main())
