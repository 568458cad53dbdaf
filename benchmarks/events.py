"""Big events for the benchmarks, made through the app's own actions. Needs Django set up."""

import random

from containers.models import ContainerLink
from festivals.actions.create import NewSection
from festivals.actions.create import create as create_event
from festivals.models import Festival, Section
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
    link = create(*_swiss(players, lots))
    _play(link.tournament, rounds, still_playing, lots)
    return link


def open_in_sections(
    players: int, rounds: int, *, still_playing: int, sections: int
) -> ContainerLink:
    """The same, with the players and the games left shared among the sections of an event."""
    lots = random.Random(players)
    new = [
        NewSection(Section(name=f"Section {n + 1}"), *_swiss((players + n) // sections, lots))
        for n in range(sections)
    ]
    link = create_event(Festival(name="Winter Open"), new)
    for n, tournament in enumerate(link.container.tournaments()):
        _play(tournament, rounds, (still_playing + n) // sections, lots)
    return link


def _swiss(players: int, lots: random.Random) -> tuple[Tournament, list[Stage], list[Roster]]:
    stage = Stage(system="club-dutch", planned_rounds=9, random_seed=1)
    rosters = [Roster(Entrant(), [_player(lots)]) for _ in range(players)]
    return Tournament(name="Winter Open", minutes=15, increment=10), [stage], rosters


def _play(tournament: Tournament, rounds: int, still_playing: int, lots: random.Random) -> None:
    actor = Actor(tournament, "organiser")
    for number in range(1, rounds + 1):
        draws.draw(actor, number)
        draws.publish(actor, number)
        with writing(actor, "result") as write:
            boards = write.event.current.boards
            left = still_playing if number == rounds else 0
            for board in lots.sample(boards, len(boards) - left):
                set_result(write, board, lots.choice(["10", "10", "01", "01", "=="]))


def _player(lots: random.Random) -> Player:
    def word(syllables: int) -> str:
        return "".join(lots.choices(_SYLLABLES, k=syllables)).title()

    return Player(
        name=f"{word(2)} {word(4)}",
        rating=lots.randint(1000, 2500),
        club=f"{word(1)}ton",
        birth_date=str(lots.randint(1950, 2018)),
    )
