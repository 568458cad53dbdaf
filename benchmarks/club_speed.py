"""CPU time of the club Swiss systems: `python benchmarks/club_speed.py`.

Each time is the best of three. Its ratio is to the time that `standings` takes, in the same run,
for 1,000 players after eight rounds.
"""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pairing.club import pair_club_dutch, pair_monrad
from pairing.errors import NoLegalPairingError
from pairing.history import Forbidden, History, Player
from pairing.pairs import Concession, Pair, Pairing
from pairing.places import standings
from pairing.scoring import Outcome

System = Callable[[History], Pairing]
SYSTEMS = {"Dutch": pair_club_dutch, "Monrad": pair_monrad}
RESULTS = [(Outcome.WIN, Outcome.LOSS), (Outcome.LOSS, Outcome.WIN)] * 2 + [(Outcome.DRAW,) * 2]
TIEBREAKS = ("DE", "BH/C1", "BH", "SB", "WON")


def entered(players: int, rounds: int) -> History:
    return History(tuple(map(Player, range(1, players + 1))), rounds, tiebreaks=TIEBREAKS)


def played(history: History, pairing: Pairing, lots: random.Random) -> History:
    """The round with random results: four games in ten to each side, and two drawn."""
    return history.with_round(pairing, [lots.choice(RESULTS) for _ in pairing.pairs])


def positions(pair: System, history: History, lots: random.Random) -> Iterator[History]:
    """The event before each of its rounds, and at its end."""
    yield history
    for _ in range(history.total_rounds):
        history = played(history, pair(history), lots)
        yield history


def two_odd_camps(camp: int) -> History:
    """Everyone has met all of the other camp, so each camp must pair within itself, and cannot."""
    history, lots = entered(2 * camp, camp + 1), random.Random(1)
    for turn in range(camp):
        pairs = (Pair(n + 1, camp + 1 + (n + turn) % camp) for n in range(camp))
        history = played(history, Pairing(tuple(pairs)), lots)
    return history


def cpu_time(job: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        with suppress(NoLegalPairingError):
            job()
        times.append(time.process_time() - start)
    return min(times)


def cases(pair: System, impossible: History) -> Iterator[tuple[str, list[History]]]:
    def every_round(history: History) -> list[History]:
        return list(positions(pair, history, random.Random(1)))[:-1]

    one_club = (Forbidden(frozenset(random.Random(1).sample(range(1, 1001), 600))),)
    yield "1,000 players, slowest of 9 rounds", every_round(entered(1000, 9))
    yield "1,001 players, slowest of 9 rounds", every_round(entered(1001, 9))
    yield "2,000 players, slowest of 9 rounds", every_round(entered(2000, 9))
    yield (
        "1,000 players, 600 to keep apart, slowest of 5 rounds",
        every_round(replace(entered(1000, 5), forbidden=one_club)),
    )
    yield "1,002 players, 501 rounds played, impossible: refused", [impossible]
    yield "16 players, slowest of 15 rounds", every_round(entered(16, 15))
    yield "40 players, slowest of 39 rounds", every_round(entered(40, 39))


def main() -> None:
    *_, reference = positions(pair_monrad, entered(1000, 8), random.Random(1))
    unit = cpu_time(partial(standings, reference))
    print(f"standings of 1,000 players: {unit:.3f} s")
    impossible = two_odd_camps(501)
    for name, pair in SYSTEMS.items():
        for case, histories in cases(pair, impossible):
            seconds = max(cpu_time(partial(pair, history)) for history in histories)
            print(f"{name:7}{case:58}{seconds:7.3f} s{seconds / unit:7.1f}x", flush=True)
        seconds = cpu_time(partial(pair, impossible, Concession.REMATCH))
        case = "the impossible position, paired with one rematch"
        print(f"{name:7}{case:58}{seconds:7.3f} s{seconds / unit:7.1f}x", flush=True)


if __name__ == "__main__":
    main()
