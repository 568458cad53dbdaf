"""What one tap on a result costs the server: in a large event, against a club night.

Run as `python -m benchmarks.result_entry`, with the test extras installed.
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
from tests.night import Night  # noqa: E402
from tournaments.actions.write import Actor, writing  # noqa: E402

ROUNDS_PLAYED = 7
TAPS = 40


def milliseconds_a_tap(players):
    """The median processor time, from the request to the rendered answer."""
    night, lots = Night.create(players, planned_rounds=ROUNDS_PLAYED + 2), random.Random(1)
    for _ in range(ROUNDS_PLAYED):
        night.start_round()
        with writing(Actor(night.tournament, "organiser"), "result") as write:
            for board in write.event.current.boards:
                write.update(board.game, result=lots.choice(["10", "==", "01"]))
    night.start_round()
    times = []
    for tap in range(TAPS):
        board = night.event.current.boards[tap % 10]
        start = time.process_time()
        answer = night.enter(board, "01" if board.game.result == "10" else "10")
        times.append(time.process_time() - start)
        assert answer.status_code == 200
    return 1000 * statistics.median(times)


if __name__ == "__main__":
    migrate()
    small = milliseconds_a_tap(30)
    print(f"30 players: {small:.0f} ms")
    for players in (500, 2000):
        large = milliseconds_a_tap(players)
        print(f"{players} players: {large:.0f} ms, {large / small:.1f} times as long")
