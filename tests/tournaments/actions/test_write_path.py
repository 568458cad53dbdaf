import pytest
from django.db import IntegrityError

from tests.night import Night
from tournaments.actions.write import Actor, RefusedError, values_of, writing
from tournaments.event.rows import TABLES, read_rows
from tournaments.models import Player, Seat

pytestmark = pytest.mark.django_db


def facts(rows):
    return {model: {pk: values_of(row) for pk, row in rows.of(model).items()} for model in TABLES}


def test_a_change_holds_who_what_and_the_values_before_and_after():
    night = Night.create(4)
    board = night.start_round().boards[0]
    night.enter(board, "10")
    change = night.tournament.changes.get(revision=night.tournament.revision)
    assert (change.who, change.author, change.kind) == ("organiser", "Organiser", "result")
    assert change.edits == [
        {
            "table": "game",
            "id": board.game.pk,
            "before": {"result": "??"},
            "after": {"result": "10"},
        }
    ]


def test_a_refused_write_leaves_nothing_behind():
    night = Night.create(4)
    before = night.tournament.revision
    with (
        pytest.raises(RefusedError),
        writing(Actor(night.tournament, "organiser"), "test") as write,
    ):
        write.update(night.competitor("Ana Ruiz").player, name="Changed")
        assert "Changed" in [player.name for player in write.reread().players.values()]
        raise RefusedError
    assert night.tournament.revision == before
    assert not Player.objects.filter(name="Changed").exists()
    assert night.competitor("Ana Ruiz")


def test_the_database_refuses_a_second_seat_in_a_round():
    sheet = Night.create(4).start_round()
    with pytest.raises(IntegrityError):
        Seat.objects.create(round=sheet.round, entrant_id=sheet.seats[0].entrant_id, kind="U")


def test_an_event_that_catches_up_has_the_same_rows_as_one_read_afresh():
    night = Night.create(7).play(1)
    for act in (
        night.draw,
        lambda: night.post("players/", players="Strong 2900"),
        night.start_round,
        lambda: night.post("rounds/2/take-back/"),
        lambda: night.post(f"entrants/{night.competitor('Strong').id}/remove/"),
    ):
        before = night.event.tournament.revision
        act()
        assert night.event.tournament.revision > before
        assert facts(night.event.rows) == facts(read_rows(night.tournament))


def test_no_secret_enters_a_change():
    night = Night.create(4)
    secrets = [night.link.split("/")[2]]
    night.post("replace-link/")
    secrets.append(night.link.split("/")[2])
    recorded = str(list(night.tournament.changes.values()))
    assert "replaced" in recorded
    assert not any(secret in recorded for secret in secrets)
