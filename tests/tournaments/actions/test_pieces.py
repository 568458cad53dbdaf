"""Imports and erasures, which are made a piece at a time and out of sight."""

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.night import Night
from tests.sizes import played_report
from tournaments.actions import bulk, hidden, upkeep
from tournaments.actions.setup.imports import import_tournament
from tournaments.event.rows import TABLES
from tournaments.files import read_file
from tournaments.models import Change, Game, Link, Tournament

pytestmark = pytest.mark.django_db(transaction=True)


class Killed(BaseException):
    """No handler tidies up after it."""


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(hidden, "ROWS_IN_A_PIECE", 10)


def imported():
    return import_tournament(read_file(played_report(12, 4)).rows)


def stored():
    return sum(m._base_manager.count() for m in (Tournament, Change, Link, *TABLES))


def at_each_piece(monkeypatch, name, call):
    real = getattr(bulk, name)

    def watched(*arguments):
        real(*arguments)
        call(*arguments)

    monkeypatch.setattr(bulk, name, watched)


def fail_among_the_games(error):
    def fail(rows):
        if isinstance(rows[0], Game):
            raise error

    return fail


def test_an_import_is_nowhere_to_be_seen_until_it_is_whole(monkeypatch):
    sizes = []

    def look(rows):
        sizes.append(len(rows))
        slug = Tournament.with_hidden.get().slug
        assert not Tournament.objects.exists()
        assert {Client().get(f"/t/{slug}/{page}").status_code for page in ("", "manage/")} == {404}
        upkeep.erase_expired()  # the sweep leaves an import that is running

    at_each_piece(monkeypatch, "insert", look)
    if connection.vendor == "postgresql":  # there nobody else can see its transaction
        monkeypatch.setattr(upkeep, "erase_expired", lambda: None)
    night = Night(imported().tournament.slug)
    assert max(sizes) == 10
    assert night.public().status_code == 200
    assert (Game.objects.count(), sum(night.points().values())) == (24, 24)


def test_an_import_that_fails_leaves_nothing(monkeypatch):
    at_each_piece(monkeypatch, "insert", fail_among_the_games(OperationalError("disk is full")))
    with pytest.raises(OperationalError):
        imported()
    assert stored() == 0


def test_the_next_start_removes_what_a_killed_import_left(monkeypatch):
    other = Night.create(4)
    before = stored()
    at_each_piece(monkeypatch, "insert", fail_among_the_games(Killed))
    with pytest.raises(Killed):
        imported()
    assert stored() > before or connection.vendor == "postgresql"
    assert Tournament.objects.get() == other.tournament
    upkeep.erase_expired()
    assert stored() == before


def test_a_killed_erasure_cannot_be_restored_and_is_finished_at_the_next_start(monkeypatch):
    night = Night(imported().tournament.slug)
    night.post("delete/")

    def kill(model, ids):
        if model is Game:
            raise Killed

    with monkeypatch.context() as patch:
        at_each_piece(patch, "delete", kill)
        with pytest.raises(Killed):
            upkeep.erase(Tournament.objects.all())
    assert stored() > 0
    assert night.post("restore/").status_code == 404
    upkeep.erase_expired()
    assert stored() == 0
