"""Pair random tournaments with our Dutch engine and with gacrux, and report every difference.

python -m benchmarks.fide_compare --rounds 20000
"""

import argparse
import hashlib
import json
import sqlite3
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from pairing.scoring import Scoring
from tests.pairing.fide.gacrux_oracle import (
    Answer,
    as_trf,
    gacrux_answer,
    our_answer,
    random_positions,
)


def cached_answer(cache: sqlite3.Connection, trf: str, round_number: int) -> Answer:
    key = hashlib.sha256(trf.encode()).hexdigest()
    if row := cache.execute("SELECT pairs FROM answers WHERE key = ?", [key]).fetchone():
        return [(white, black) for white, black in json.loads(row[0])]
    answer = gacrux_answer(trf, round_number)
    with cache:
        cache.execute("REPLACE INTO answers VALUES (?, ?)", [key, json.dumps(answer)])
    return answer


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000, help="how many rounds to compare")
    parser.add_argument("--seed", type=int, default=0, help="of the first tournament")
    parser.add_argument("--players", type=int, nargs=2, default=[5, 40], metavar=("FEWEST", "MOST"))
    parser.add_argument("--cache", default=":memory:", help="a file to keep gacrux's answers in")
    parser.add_argument("--keep", type=Path, help="a folder for the positions that differ")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    cache = sqlite3.connect(options.cache)
    cache.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, pairs TEXT)")
    seen: Counter[str] = Counter()
    for name, history in islice(random_positions(options.seed, *options.players), options.rounds):
        trf = as_trf(history)
        ours = set(our_answer(history))
        theirs = set(cached_answer(cache, trf, history.rounds + 1))
        seen["agree"] += ours == theirs
        seen["accelerated"] += any(player.virtual_points for player in history.players)
        seen["with forbidden pairs"] += bool(history.forbidden)
        seen["with another point system"] += history.scoring != Scoring()
        seen["with no legal pairing"] += not ours
        if ours != theirs:
            print(
                f"{name}: ours {sorted(ours - theirs)}, gacrux {sorted(theirs - ours)}", flush=True
            )
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{name}.trf").write_text(trf, newline="")
    print(f"Of {options.rounds} rounds:", ", ".join(f"{n} {kind}" for kind, n in seen.items()))
    return int(seen["agree"] != options.rounds)


if __name__ == "__main__":
    sys.exit(main())
