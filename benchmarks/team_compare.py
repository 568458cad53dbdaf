"""Pair random team events with our engine and with gacrux, and report every difference.

python -m benchmarks.team_compare --rounds 5000

Both engines read the same file, which our writer made. Colours and board order are compared.
"""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from pairing.trf import read_trf, write_trf
from tests.pairing.fide.gacrux_oracle import gacrux_boards
from tests.pairing.team_swiss.events import our_answer, random_positions


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000, help="how many rounds to compare")
    parser.add_argument("--seed", type=int, default=0, help="of the first event")
    parser.add_argument("--teams", type=int, nargs=2, default=[4, 24], metavar=("FEWEST", "MOST"))
    parser.add_argument("--keep", type=Path, help="a folder for the positions that differ")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    seen: Counter[str] = Counter()
    for name, report in islice(random_positions(options.seed, *options.teams), options.rounds):
        trf = write_trf(report)
        read = read_trf(trf)
        history = read.entrants
        ours, theirs = our_answer(history), gacrux_boards(trf, history.rounds + 1)
        seen["agree"] += ours == theirs
        seen["of type A"] += "TYPEA" in read.event.system
        seen["of type B"] += "TYPEB" in read.event.system
        seen["by game points"] += bool(history.teams and history.teams.game_points_first)
        seen["accelerated"] += any(team.virtual_points for team in history.players)
        seen["with absences"] += bool(history.absent)
        seen["with forbidden pairs"] += bool(history.forbidden)
        seen["with no legal pairing"] += not ours
        if ours != theirs:
            print(f"{name}: ours {ours}, gacrux {theirs}", flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{name}.trf").write_text(trf, newline="")
    print(f"Of {options.rounds} rounds:", ", ".join(f"{n} {kind}" for kind, n in seen.items()))
    return int(seen["agree"] != options.rounds)


if __name__ == "__main__":
    sys.exit(main())
