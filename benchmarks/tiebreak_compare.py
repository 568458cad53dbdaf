"""Compare values and places with gacrux on generated events, or time the standings.

python -m benchmarks.tiebreak_compare [--events N] [--seed S]
python -m benchmarks.tiebreak_compare --speed
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time
from timeit import repeat

from pairing.places import standings
from pairing.tiebreaks import PRESETS
from pairing.trf import write_trf
from tests.pairing.tiebreak_oracle import KINDS, differences, generate, reference, report_of


def _speed() -> None:
    print("players  ours (ms)  gacrux (ms, with reading the file)  ratio")
    for size in (250, 500, 1000, 2000):
        history = replace(generate("swiss", Random(1), size, 9), tiebreaks=PRESETS["club"])
        ours = min(repeat(partial(standings, history), timer=process_time, number=1, repeat=9))
        started = process_time()
        write_trf(report_of(history))
        written = process_time()
        reference(history, history.tiebreaks)
        theirs = process_time() - written - (written - started)
        print(f"{size:7}  {ours * 1000:9.1f}  {theirs * 1000:34.0f}  {theirs / ours:5.0f}")


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare tie-breaks with gacrux.")
    parser.add_argument("--events", type=int, default=100, help="of each kind")
    parser.add_argument("--seed", type=int, default=0, help="the first event's")
    parser.add_argument("--speed", action="store_true", help="time the club list instead")
    options = parser.parse_args()
    if options.speed:
        _speed()
        return 0
    failures = 0
    for kind in KINDS:
        seeds = range(options.seed, options.seed + options.events)
        faults = [fault for seed in seeds if (fault := next(differences(kind, seed), None))]
        print(*faults[:10], f"{kind}: {len(seeds) - len(faults)} of {len(seeds)} agree", sep="\n")
        failures += len(faults)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
