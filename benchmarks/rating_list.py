"""Loads an invented list in FIDE's layout, and searches it.

python -m benchmarks.rating_list [PLAYERS]
"""

import os
import random
import statistics
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, product
from pathlib import Path

from tests.chesshost.processes import Site

_SYLLABLES = [a + b for a, b in product("mskabrlntdgpvhcjf", ("a", "e", "i", "o", "u", "an", "ar"))]
_SEARCHES = 200  # of each kind


def _names(chance: random.Random, count: int) -> Callable[[int], list[str]]:
    """Draws from `count` names. As in life, a few are very common: the first is about one in 20."""
    names = [
        "".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4))).title() for _ in range(count)
    ]
    weights = list(accumulate(1 / rank for rank in range(2, count + 2)))
    return lambda k: chance.choices(names, cum_weights=weights, k=k)


def _write(path: Path, players: int) -> list[tuple[int, str]]:
    """Returns the IDs and names of a sample."""
    from tests.tournaments.ratinglists.lists import HEADERS, Line

    chance, sample = random.Random(1), []
    surnames, given = _names(chance, 400_000)(players), _names(chance, 40_000)(2 * players)
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("players_list_foa.txt", "w") as file,
    ):
        file.write(HEADERS["combined"].encode() + b"\r\n")
        for at, surname in enumerate(surnames):
            name = f"{surname}, {given[at]}" + (f" {given[-at]}" if at % 3 == 0 else "")
            number = 100_000 + at * 7_919_993 % 99_999_989  # all different, and in no order
            rating = 1400 + number % 1100 if at % 5 < 2 else ""
            line = Line(number, name, "ESP", "MF"[at % 9 == 0], rating, rating, "", 1940 + at % 80)
            file.write(line.text().encode() + b"\r\n")
            if at % max(1, players // _SEARCHES) == 0:
                sample.append((number, name))
    return sample


def _load(site: Site, path: Path) -> None:
    began = time.perf_counter()
    with site.start("ratings", "load", str(path)) as process:
        _pid, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        assert status == 0, process.stderr.read()
        print(process.stdout.read().strip())
    stored = sum(file.stat().st_size for file in (site.folder / "rating-lists").iterdir())
    print(f"load: {wall:.1f} s, of CPU {usage.ru_utime + usage.ru_stime:.1f} s")
    print(f"peak memory {usage.ru_maxrss / 1024:.0f} MB; stored {stored / 2**20:.0f} MB")


def _search(sample: list[tuple[int, str]]) -> None:
    from tournaments.ratinglists import store

    (ratings,) = store.loaded_lists()
    people = [(number, *name.replace(",", "").split()[:2]) for number, name in sample]
    kinds = {
        "ID": [str(number) for number, _s, _g in people],
        "whole name, reversed, accented": [f"{g} {s}".replace("a", "á") for _n, s, g in people],
        "four letters of each": [f"{s[:4]} {g[:4]}" for _n, s, g in people],
        "surname and initial": [f"{s} {g[0]}" for _n, s, g in people],
        "three letters": [s[:3] for _n, s, _g in people],
    }
    print(f"{'search, ms':32}median  worst  worst CPU")
    for kind, texts in kinds.items():
        walls, cpus = [], []
        for text in texts:
            store.forget_searches()
            wall, cpu = time.perf_counter(), time.process_time()
            assert ratings.search(text, 50), text
            walls.append(1000 * (time.perf_counter() - wall))
            cpus.append(1000 * (time.process_time() - cpu))
        print(f"{kind:32}{statistics.median(walls):6.1f}{max(walls):7.1f}{max(cpus):11.1f}")


def main() -> None:
    players = int(sys.argv[1]) if sys.argv[1:] else 2_000_000
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django
    from django.conf import settings

    django.setup()
    with tempfile.TemporaryDirectory() as scratch:
        path, site = Path(scratch) / "players_list.zip", Site(Path(scratch) / "data")
        # In another process: a child's peak memory would start from this one's.
        with ProcessPoolExecutor(1, initializer=django.setup) as pool:
            sample = pool.submit(_write, path, players).result()
        _load(site, path)
        settings.DATA_DIR = site.folder
        _search(sample)


if __name__ == "__main__":
    main()
