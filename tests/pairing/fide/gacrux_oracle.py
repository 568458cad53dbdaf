"""Gacrux, FIDE's pairing checker, run in this process as an oracle, and positions to put to it."""

import contextlib
import io
import runpy
import sys
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from pairing.errors import NoLegalPairingError
from pairing.fide import pair_dutch, supports_baku
from pairing.history import History
from pairing.scoring import Scoring
from pairing.simulate import Settings, positions
from pairing.trf import Report, write_trf

Answer = list[tuple[int, int]]
"""Sorted (white, black) pairs, the bye as (player, 0). Empty if the round cannot be paired."""

SCORINGS = (
    Scoring(win=30, draw=10, bye=30),
    Scoring(bye=5),
    Scoring(win=20, draw=10, bye=10),
    Scoring(win=30, draw=20, loss=10, bye=30),
    Scoring(bye=0),
)


def as_trf(history: History) -> str:
    return write_trf(Report(history))


def our_answer(history: History) -> Answer:
    try:
        pairing = pair_dutch(history)
    except NoLegalPairingError:
        return []
    pairs = [(pair.white, pair.black) for pair in pairing.pairs]
    return sorted(pairs + [(bye.player, 0) for bye in pairing.byes])


def gacrux_answer(trf: str, round_number: int) -> Answer:
    return sorted(gacrux_boards(trf, round_number, "-m", "dutch"))


def gacrux_boards(trf: str, round_number: int, *options: str) -> list[tuple[int, int]]:
    """In board order, by the system that the file names unless the options name another.

    The round is named because gacrux would pair again a round in which no game was played.
    """
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "position.trf"), Path(folder, "pairs.txt")
        source.write_text(trf, newline="")
        arguments = ["gacrux", "-i", str(source), "-o", str(target), "-p", "-dT", *options]
        arguments += ["-n", str(round_number)]
        with (
            patch.object(sys, "argv", arguments),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.suppress(SystemExit),
        ):
            runpy.run_module("gacrux.pairingchecker", run_name="__main__")
        output = target.read_text()
    _, *numbers = map(int, output.split())
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def random_settings(rng: Random, fewest: int, most: int) -> Settings:
    """A tournament of any kind: tidy or rough, any point system, accelerated or not."""
    players = round(fewest * (most / fewest) ** rng.random())
    scoring = rng.choice(SCORINGS) if rng.random() < 0.25 else Scoring()
    roughness = rng.choice([0, 0.5, 1, 2])
    return Settings(
        players,
        rounds=rng.randint(3, max(3, min(11, players - 1))),
        draw_rate=rng.choice([0.05, 0.3, 0.3, 0.6]),
        forfeit_rate=0.05 * roughness,
        half_bye_rate=0.04 * roughness,
        full_bye_rate=0.005 * roughness,
        absence_rate=0.03 * roughness,
        withdrawal_rate=0.01 * roughness,
        late_entry_rate=0.05 * roughness,
        forbidden_pairs=rng.randint(1, players) if rng.random() < 0.15 else 0,
        scoring=scoring,
        baku=supports_baku(scoring) and rng.random() < 0.2,
    )


def random_positions(first_seed: int, fewest: int, most: int) -> Iterator[tuple[str, History]]:
    for seed in count(first_seed):
        rng = Random(seed)
        settings = random_settings(rng, fewest, most)
        for history in islice(positions(settings, rng), settings.rounds):
            if len(history.present) > 1:
                yield f"seed-{seed}-round-{history.rounds + 1}", history
