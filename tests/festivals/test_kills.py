"""A process that dies between one section's write and the next leaves nothing half made."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.chesshost.processes import Site

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

SET_UP = """
import os, signal
from containers.write import ContainerActor
from festivals.actions import moving, rounds
from festivals.models import Festival
from tests.festivals.day import Day
from tournaments.actions.write import AFTER_EVERY_ACTION

day = Day(Festival.objects.get().slug, client=object())
actor, (first, second) = ContainerActor(day.festival, "organiser"), day.overview.parts
def die_in_the_second_section(write):
    if write.tournament.pk == second.tournament.pk:
        os.kill(os.getpid(), signal.SIGKILL)
"""
ACTIONS = [
    "moving.move(actor, [min(first.event.competitors)], second.slug)",
    "rounds.pair_all(actor, {first.slug: 1, second.slug: 1})",
]


def dump(site):
    with closing(sqlite3.connect(site.database)) as database:
        return list(database.iterdump())


def test_a_kill_during_a_move_or_pair_all_leaves_the_event_as_it_was(tmp_path):
    site = Site(tmp_path / "data")
    site.run("links")
    site.python("from tests.festivals.day import Day; Day.create()")
    before = dump(site)
    for action in ACTIONS:
        code = f"{SET_UP}\nAFTER_EVERY_ACTION.append(die_in_the_second_section)\n{action}"
        with site.start("shell", "--verbosity", "0", "--command", code) as process:
            assert process.wait(120) == -signal.SIGKILL, process.stderr.read()
        assert dump(site) == before
    site.python("\n".join([SET_UP, *ACTIONS]))
    assert site.query("SELECT count(*) FROM $round") == [(2,)]
