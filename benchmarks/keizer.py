"""Pairing and ranking the 40th round of a Keizer of 100 players, against its 4th.

Run as `python -m benchmarks.keizer`, with the test extras installed. The times are those of the
app's own action and page. The pairing starts with nothing cached, so it reads every row.
"""

import os
import random
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
os.environ.pop("DATABASE_URL", None)
django.setup()

from chesshost.database import migrate  # noqa: E402
from tests.night import Night  # noqa: E402
from tournaments.actions.rounds import draws  # noqa: E402
from tournaments.actions.write import Actor, writing  # noqa: E402
from tournaments.event.cache import forget_events  # noqa: E402
from tournaments.web.page_cache import forget_pages  # noqa: E402

PLAYERS, ROUNDS, ATTENDANCE, AIM = 100, 40, 0.85, 0.5


def main():
    migrate()
    night, lots = Night.create(PLAYERS, system="keizer", later=True), random.Random(1)
    actor, totals = Actor(night.tournament, "organiser"), {}
    night.public("standings/")  # compiles the templates
    for number in range(1, ROUNDS + 1):
        measured = number in (ROUNDS // 10, ROUNDS)
        with writing(actor, "roll-call") as write:
            for competitor in write.event.competitors.values():
                here = measured or lots.random() < ATTENDANCE
                write.update(competitor.entrant, status="here" if here else "away")
        if measured:
            forget_events()
            forget_pages()
        start = time.process_time()
        draws.draw(actor, number)
        pairing = time.process_time() - start
        draws.publish(actor, number)
        with writing(actor, "result") as write:
            for board in write.event.current.boards:
                write.update(board.game, result=lots.choice(["10", "10", "==", "01", "01"]))
        if measured:
            start = time.process_time()
            assert night.public("standings/").status_code == 200
            ranking = time.process_time() - start
            totals[number] = pairing + ranking
            print(f"round {number}: paired in {pairing:.3f} s, ladder page in {ranking:.3f} s")
    early, last = totals.values()
    print(f"round {ROUNDS} takes {last:.3f} s of processor time, against an aim of {AIM} s")
    print(f"that is {last / early:.1f} times round {ROUNDS // 10}")


if __name__ == "__main__":
    main()
