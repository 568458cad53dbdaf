"""CPU time of FIDE Dutch where one school is kept apart, against the same field without it.

python -m benchmarks.fide_schools --players 1000
python -m benchmarks.fide_schools FILE.trf
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random
from time import process_time

from pairing import History, read_trf
from tests.pairing.fide.gacrux_oracle import our_answer
from tests.pairing.fide.schools import with_one_school

SCHOOLS = {
    "half the field, the top seeds": (0.5, 0),
    "half the field, mostly the stronger": (0.5, 0.25),
    "half the field, of any strength": (0.5, 100),
    "40% of the field, mostly the stronger": (0.4, 0.25),
    "10% of the field, mostly the stronger": (0.1, 0.25),
}


def seconds(history: History) -> float:
    started = process_time()
    our_answer(history)
    return process_time() - started


def report(name: str, positions: list[History]) -> None:
    slowest, number = max((seconds(history), n) for n, history in enumerate(positions))
    position = positions[number]
    free = seconds(replace(position, forbidden=()))
    print(
        f"{name}: round {position.rounds + 1} takes {slowest:.2f} s,"
        f" {slowest / free:.0f} times as long as with nobody kept apart",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, help="time this file's next round instead")
    parser.add_argument("--players", type=int, default=1000)
    options = parser.parse_args()
    if options.file:
        report(options.file.name, [read_trf(options.file.read_bytes()).history])
        return
    for name, (share, spread) in SCHOOLS.items():
        report(name, list(with_one_school(options.players, 9, share, Random(0), spread)))


if __name__ == "__main__":
    main()
