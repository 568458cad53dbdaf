"""A draw makes its rows before it takes the write lock, and makes them again if it must."""

import pytest
from django.db import connection

from tests.night import Night
from tests.tournaments.formats.test_teams import league
from tournaments.actions.entrants.teams import move_in_roster
from tournaments.actions.rounds import draws
from tournaments.actions.write import Actor

pytestmark = pytest.mark.django_db(transaction=True)


def after_making_rows(monkeypatch, call):
    real = draws.seating_of

    def watched(*arguments):
        seating = real(*arguments)
        call()
        return seating

    monkeypatch.setattr(draws, "seating_of", watched)


def test_the_rows_are_made_outside_the_lock(monkeypatch):
    night, locked = Night.create(8, later=True), []
    after_making_rows(monkeypatch, lambda: locked.append(connection.in_atomic_block))
    actor = Actor(night.tournament, "organiser")
    draws.draw(actor, 1), draws.publish(actor, 1), draws.pair_again(actor, 1)
    assert (locked, len(night.pairs(1))) == ([False, False], 4)


@pytest.mark.parametrize("pair", [draws.draw, draws.pair_again])
def test_a_roster_changed_meanwhile_is_the_one_that_plays(monkeypatch, pair):
    night = league(system="monrad", later=True)
    if pair is draws.pair_again:
        night.start_round()
    second = night.competitor("Lions").players[1]  # the seeding stays as it is

    def promote():
        if not connection.in_atomic_block:
            move_in_roster(Actor(night.tournament, "organiser"), second.pk, 1)

    after_making_rows(monkeypatch, promote)
    pair(Actor(night.tournament, "organiser"), 1)
    games = [board.game for board in night.event.sheet(1).boards]
    assert [game.board for game in games if second.pk in (game.white_id, game.black_id)] == [1]
