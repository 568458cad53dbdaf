"""CPU time of our Dutch engine and of gacrux, on every round of the same tournaments.

python -m benchmarks.fide_speed 300 open.trf

Both are timed from the text of a TRF file to the pairs; "pairing alone" leaves out our reading of
the file. Gacrux needs many minutes for 1,000 players; `--ours-only` skips it.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

from pairing.history import History
from pairing.simulate import Settings, simulate
from pairing.trf import read_trf
from tests.pairing.fide.gacrux_oracle import Answer, as_trf, gacrux_answer, our_answer


def tournament(source: str) -> History:
    if source.isdigit():
        open_event = Settings(int(source), 9, forfeit_rate=0.02, half_bye_rate=0.02)
        return simulate(open_event, Random(0))
    return read_trf(Path(source).read_bytes()).history


def timed(times: list[float], engine: Callable[..., Answer], *position: object) -> Answer:
    started = time.process_time()
    answer = engine(*position)
    times.append(1000 * (time.process_time() - started))
    return answer


def read_and_pair(trf: str) -> Answer:
    return our_answer(read_trf(trf).history)


def report(name: str, times: list[float]) -> None:
    figures = f"total {sum(times):9.0f}  median {median(times):8.1f}  worst {max(times):8.1f}"
    print(f"  {name:14}{figures} ms", flush=True)


def measure(history: History, with_gacrux: bool) -> bool:
    """Print the times, and say whether the engines agreed."""
    alone: list[float] = []
    ours: list[float] = []
    theirs: list[float] = []
    positions = [history.after(played) for played in range(history.rounds)]
    files = [as_trf(position) for position in positions]
    for position in positions:
        timed(alone, our_answer, position)
    answers = [timed(ours, read_and_pair, trf) for trf in files]
    report("pairing alone", alone)
    report("ours", ours)
    if not with_gacrux:
        return True
    agreed = answers == [timed(theirs, gacrux_answer, trf, n) for n, trf in enumerate(files, 1)]
    report("gacrux", theirs)
    least = min(slow / fast for slow, fast in zip(theirs, ours, strict=True))
    print(
        f"  times faster  total {sum(theirs) / sum(ours):9.0f}"
        f"  median {median(theirs) / median(ours):8.1f}  least {least:8.1f}"
        f"  ({'same pairs' if agreed else 'THE PAIRS DIFFER'})"
    )
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="+", help="TRF files, or numbers of players to simulate")
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args()
    if not options.ours_only:
        gacrux_answer(as_trf(tournament("20").after(3)), 4)  # so that its imports are not timed
    agreed = True
    for source in options.sources:
        history = tournament(source)
        print(f"{Path(source).name}: {len(history.players)} players, {history.rounds} rounds")
        agreed &= measure(history, not options.ours_only)
    return int(not agreed)


if __name__ == "__main__":
    sys.exit(main())
