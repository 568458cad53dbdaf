"""Big events for the benchmarks, made through the app's own actions. Needs Django set up."""

import random

from tournaments.actions.entrants.players import Roster
from tournaments.actions.results.entering import set_result
from tournaments.actions.rounds import draws
from tournaments.actions.setup.create import create
from tournaments.actions.write import Actor, writing
from tournaments.models import Entrant, Link, Player, Stage, Tournament

_SYLLABLES = "ba che di fo gu han is jo ka lu mer nú ol pe ri so tur ve wi zy".split()  # noqa: SIM905


def open_swiss(players: int, rounds: int, *, still_playing: int) -> Link:
    """A nine-round club Swiss in which `rounds` are published, the last with some games left."""
    lots = random.Random(players)
    stage = Stage(system="club-dutch", planned_rounds=9, random_seed=1)
    rosters = [Roster(Entrant(), [_player(lots)]) for _ in range(players)]
    link = create(Tournament(name="Winter Open", minutes=15, increment=10), [stage], rosters)
    actor = Actor(link.tournament, "organiser")
    for number in range(1, rounds + 1):
        draws.draw(actor, number)
        draws.publish(actor, number)
        with writing(actor, "result") as write:
            boards = write.event.current.boards
            left = still_playing if number == rounds else 0
            for board in lots.sample(boards, len(boards) - left):
                set_result(write, board, lots.choice(["10", "10", "01", "01", "=="]))
    return link


def _player(lots: random.Random) -> Player:
    def word(syllables: int) -> str:
        return "".join(lots.choices(_SYLLABLES, k=syllables)).title()

    return Player(
        name=f"{word(2)} {word(4)}",
        rating=lots.randint(1000, 2500),
        club=f"{word(1)}ton",
        birth_date=str(lots.randint(1950, 2018)),
    )
