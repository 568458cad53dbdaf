"""CPU time of our team engine and of gacrux, on every round of the same event.

python -m benchmarks.team_speed teams.trf

Both are timed from the text of a TRF file to the pairs; "pairing alone" leaves out our reading of
the file. A number in place of the file simulates that many teams.
"""

import argparse
import gc
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.fide_speed import report, timed
from pairing.scoring import LEFT_OUT
from pairing.trf import Report, RequestedBye, read_trf, write_trf
from tests.pairing.fide.gacrux_oracle import gacrux_boards
from tests.pairing.team_swiss.events import Answer, our_answer, positions


def before_each_round(source: str) -> list[Report]:
    if source.isdigit():
        return list(positions(int(source), Random(0)))
    whole = read_trf(Path(source).read_bytes())
    return [
        replace(
            whole,
            history=whole.history.after(played),
            team_history=whole.entrants.after(played),
            requested_byes=tuple(
                RequestedBye(team.number, played + 1, team.records[played].outcome)
                for team in whole.entrants.players
                if team.records[played].outcome in LEFT_OUT
            ),
        )
        for played in range(whole.entrants.rounds)
    ]


def read_and_pair(trf: str) -> Answer:
    return our_answer(read_trf(trf).entrants)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", help="a TRF file, or a number of teams to simulate")
    reports = before_each_round(parser.parse_args().source)
    files = list(map(write_trf, reports))
    gacrux_boards(write_trf(before_each_round("8")[0]), 1)  # so that its imports are not timed
    gc.freeze()  # neither engine should pay for the positions that are held here
    alone: list[float] = []
    ours: list[float] = []
    theirs: list[float] = []
    agreed = True
    for number, (position, trf) in enumerate(zip(reports, files, strict=True), 1):
        gc.collect()  # or the engine would be timed clearing up after gacrux
        timed(alone, our_answer, position.entrants)
        agreed &= timed(ours, read_and_pair, trf) == timed(theirs, gacrux_boards, trf, number)
    print(f"{len(reports[0].teams)} teams, {len(reports)} rounds")
    for name, times in ("pairing alone", alone), ("ours", ours), ("gacrux", theirs):
        report(name, times)
    least = min(slow / fast for slow, fast in zip(theirs, ours, strict=True))
    print(
        f"  times faster  total {sum(theirs) / sum(ours):9.0f}  least {least:9.1f}"
        f"  ({'same pairs' if agreed else 'THE PAIRS DIFFER'})"
    )
    return int(not agreed)


if __name__ == "__main__":
    sys.exit(main())
