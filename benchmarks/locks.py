"""How long the largest writes hold SQLite's write lock: `python -m benchmarks.locks`.

Each figure is the longest transaction of a job, from getting the lock to the end of the commit.
"""

# ruff: noqa: E402
from __future__ import annotations

import argparse
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.management import call_command
from django.db import connection

from benchmarks.club import club_file
from chesshost.server import tune_python
from clubs.actions import appearance, erasing, members, settings
from clubs.actions.imports import import_club
from clubs.files import read_club
from clubs.models import Club, Member
from containers import lifecycle
from containers.undo import undo as undo_in_club
from containers.write import ContainerActor
from tests.night import Night
from tests.sizes import played_report
from tournaments.actions.entrants import attendance
from tournaments.actions.rounds import boards, draws
from tournaments.actions.setup import deletion
from tournaments.actions.setup.imports import import_tournament
from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.actions.undo import undo
from tournaments.actions.write import Actor
from tournaments.event.cache import forget_events
from tournaments.files import read_file


@contextmanager
def timed(name: str) -> Iterator[None]:
    held, began, real_commit = [0.0], [0.0], connection.commit

    def watch(execute, sql, *arguments):
        start = time.perf_counter()
        result = execute(sql, *arguments)
        if sql.startswith("BEGIN"):
            began[0] = time.perf_counter()
        elif sql.startswith(("VACUUM", "PRAGMA wal_checkpoint")):
            held.append(time.perf_counter() - start)
        return result

    def commit() -> None:
        real_commit()
        held.append(time.perf_counter() - began[0])

    start = time.perf_counter()
    with connection.execute_wrapper(watch), mock.patch.object(connection, "commit", commit):
        yield
    print(f"{name:52}{max(held):10.2f}{time.perf_counter() - start:10.2f}", flush=True)


def _organiser(night: Night) -> Actor:
    """With the tournament's row as it is now, as in a request."""
    return Actor(night.tournament, "organiser")


def round_robin() -> None:
    night = Night.create(100, system="round-robin", later=True)
    with timed("Round robin of 100: draw"):
        draws.draw(_organiser(night), 1)
    for step in ("undo the draw", "redo it"):
        with timed(f"  {step}"):
            undo(_organiser(night), night.tournament.revision)
    with timed("  renumber every board"):
        boards.set_first_board(_organiser(night), 101)
    with timed("  take the draw back"):
        draws.take_back(_organiser(night), 1)


def swiss(rounds: int) -> None:
    rows = read_file(played_report(2000, rounds - 1, planned=rounds)).rows
    with timed(f"Swiss of 2,000, {rounds} rounds: import"):
        night = Night(import_tournament(rows).tournament.slug)
    del rows
    board = night.event.current.boards[0]
    forget_events()
    with timed("  correct a result, with nothing in memory"):
        assert night.enter(board, "==").status_code == 200
    with timed("  pair the last round"):
        draws.draw(_organiser(night), rounds)
    with timed("  publish it"):
        draws.publish(_organiser(night), rounds)
    with timed("  pair it again"):
        draws.pair_again(_organiser(night), rounds)
    with timed("  undo that"):
        undo(_organiser(night), night.tournament.revision)
    with timed("  mark everyone as not here"):
        attendance.mark_everyone(_organiser(night), here=False)
    with timed("  next week"):
        create_from_earlier(night.event, {}, {}, night.event.competitors)
    deletion.delete(_organiser(night))
    with timed("  erase"):
        deletion.erase(_organiser(night))


def club() -> None:
    """One member has played in every tournament."""
    content, _tonight = club_file(1, one_season=False)
    regular = content["members"][0]
    for each in content["tournaments"]:
        players = [entrant["players"][0] for entrant in each["tournament"]["entrants"]]
        if all(player["member"] != regular["key"] for player in players):
            players[0].update(name=regular["name"], member=regular["key"])
    imported = read_club(json.dumps(content).encode())
    with timed("Club of 500 tournaments: import"):
        link = import_club(imported)
    del content, imported
    club_writes(link, regular["key"])


def club_writes(link, key) -> None:
    def actor():
        return ContainerActor(Club.objects.get(pk=link.container_id), "organiser")

    def undo_last():
        undo_in_club(actor(), actor().container.revision)

    twin = Member.objects.create(club=link.container, name="Regular, A.").key
    jobs = [
        ("rename", lambda: settings.change(actor(), {"name": "Hilltop"})),
        ("logo", lambda: appearance.set_logo(actor(), b"picture")),
        ("short names", lambda: appearance.change_page(actor(), {"short_names": True})),
        ("undo that", undo_last),
        ("merge a member who played in all", lambda: members.merge(actor(), key, twin)),
        ("undo that", undo_last),
        ("erase that member", lambda: erasing.erase(actor(), key)),
        ("replace the organiser's link", lambda: lifecycle.replace_organiser_link(actor())),
        ("delete", lambda: lifecycle.delete(actor())),
        ("restore", lambda: lifecycle.restore(actor())),
        ("delete again", lambda: lifecycle.delete(actor())),
        ("erase", lambda: lifecycle.erase(Club.objects.filter(pk=link.container_id))),
    ]
    for name, job in jobs:
        forget_events()
        with timed(f"  {name}"):
            job()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, nargs="*", default=[11, 99], help="of the Swiss")
    lengths = parser.parse_args().rounds
    call_command("migrate", verbosity=0)
    tune_python()
    print(f"{'':52}{'lock, s':>10}{'all, s':>10}")
    round_robin()
    for rounds in lengths:
        swiss(rounds)
    club()


if __name__ == "__main__":
    main()
