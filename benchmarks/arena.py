"""What a result and the pairing that follows it cost, early and late in a long arena.

Run as `python -m benchmarks.arena`, with the test extras installed.
"""

import os
import random
import statistics
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
os.environ.pop("DATABASE_URL", None)
django.setup()

from chesshost.database import migrate  # noqa: E402
from chesshost.server import tune_python  # noqa: E402
from tests.night import Night  # noqa: E402

PLAYERS = 60
GAMES = 1000
SAMPLE = 100


def taps():
    """For each result that paired a game: processor and clock time, from request to answer."""
    night = Night.create(PLAYERS, system="arena", pairs_by_itself="on", arena_minutes=600)
    lots = random.Random(1)
    for _ in range(GAMES):
        playing = night.event.current.boards
        # Games that began earlier tend to end earlier.
        board = lots.choice(sorted(playing, key=lambda board: board.game.pk)[:15])
        start = time.process_time(), time.perf_counter()
        answer = night.enter(board, lots.choice(["10", "10", "==", "01", "01"]), shown=1)
        spent = time.process_time() - start[0], time.perf_counter() - start[1]
        assert answer.status_code == 200
        if len(night.event.current.boards) >= len(playing):
            yield spent


if __name__ == "__main__":
    migrate()
    tune_python()  # as the server does
    times, medians = list(taps()), []
    for name, part in (("first", times[:SAMPLE]), ("last", times[-SAMPLE:])):
        processor, clock = (
            sorted(1000 * each for each in kind) for kind in zip(*part, strict=True)
        )
        medians.append(statistics.median(processor))
        slow, waited = processor[SAMPLE * 95 // 100], statistics.median(clock)
        print(f"The {name} {SAMPLE} results with a pairing, in ms of processor time:")
        print(f"  median {medians[-1]:.0f}, 95% within {slow:.0f}; by the clock {waited:.0f}")
    print(f"at the end, {medians[1] / medians[0]:.1f} times as long")
