"""Remakes the fixtures of version 2: `python -m tests.tournaments.transfer.make_version2`.

Run it after adding a migration or a phrase, and never once version 2 is released.
"""

import gzip
import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment

FOLDER = Path(__file__).parent / "version2"


def play_nights():
    """Three nights of random actions, and one with links, a report, a sign-up and an undo."""
    from tests.mistakes import board, helper_of, team_list, undo
    from tests.night import Night
    from tests.tournaments.changes.random_night import RandomOrganiser
    from tournaments.actions.write import Actor, RefusedError

    setups = {
        "Swiss": {"players": 7, "planned_rounds": 3},
        "Teams": {"players": team_list(4, 3), "boards": 2, "planned_rounds": 2},
        "Playoff": {"players": 4, "system": "round-robin", "qualifiers": 2},
    }
    random = Random(1)
    for name, setup in setups.items():
        night = Night.create(name=name, later=True, **setup)
        for _ in range(80):
            with suppress(RefusedError):
                RandomOrganiser(Actor(night.tournament, "organiser"), night.event, random).act()

    night = Night.create(8, name="Desks")
    night.start_round()
    helper_of(night, "Sam").enter(board(night, 0), "10")
    night.post(f"helpers/{night.tournament.links.get(name='Sam').pk}/revoke/")
    helper_of(night, "Sam").enter(board(night, 1), "01")
    helper_of(night, "Sign-up form").enter(board(night, 2), "+-")
    undo(night)
    send_in(night, board(night, 3).game)


def send_in(night, game):
    from pairing.scoring import Colour
    from tournaments.actions.entrants import sign_ups
    from tournaments.actions.results import reports
    from tournaments.actions.rounds import announce
    from tournaments.actions.write import Actor

    organiser = Actor(night.tournament, "organiser")
    reports.take_reports(organiser, True)
    reports.report(night.tournament, game.pk, game.white_id, Colour.WHITE, "10")
    sign_ups.allow_sign_ups(organiser, allowed=True)
    night.client.post(f"{night.url}sign-up/", {"name": "Zoë Quinn"})
    announce.announce(organiser, '100% "quiet", please')
    announce.start_timer(organiser, 15)


def save(name, text):
    (FOLDER / name).write_text(text + "\n", encoding="utf-8", newline="\n")


def save_samples():
    """The database of `chesshost demo`, with what `samples.py` adds to it, and its exports."""
    from tests.chesshost.processes import Site
    from tests.tournaments.transfer.histories import exports

    with TemporaryDirectory() as folder:
        site = Site(Path(folder, "data"))
        site.run("demo")
        site.python("from tests.tournaments.transfer.samples import add_to_demo; add_to_demo()")
        with closing(sqlite3.connect(site.database)) as database:
            samples = {"database": "\n".join(database.iterdump()), "exports": exports(site)}
    (FOLDER / "samples.json.gz").write_bytes(gzip.compress(json.dumps(samples).encode(), mtime=0))


def main():
    with TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CHESSHOST_DATA=data, DJANGO_SETTINGS_MODULE="chesshost.settings")
        django.setup()
        setup_test_environment()
        call_command("migrate", verbosity=0)
        play_nights()
        connection.close()
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            save("database.sql", "\n".join(database.iterdump()))
    from tests.tournaments.transfer.histories import parameters_by_key

    save("phrases.json", json.dumps(parameters_by_key(), indent=0))
    save_samples()


if __name__ == "__main__":
    main()
