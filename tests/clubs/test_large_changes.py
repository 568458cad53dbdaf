"""A change to all of a club's tournaments reads none of their games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.actions import appearance, erasing, members
from clubs.models import Member, StoredDigest
from clubs.records.digest import digest_of
from clubs.records.loading import up_to_date
from containers import lifecycle
from containers.undo import undo
from tests.clubs.test_erasing import everything_stored
from tests.night import NAMES
from tournaments.event import Event, load_event
from tournaments.event.cache import forget_events
from tournaments.event.rows import Rows, read_rows

ANA, BEN, CLEO = NAMES[:3]
TWIN = "Ruiz, A."


@pytest.fixture
def club(new_club):
    club = new_club(3)
    Member.objects.create(club=club.club, name=TWIN)
    club.nights = [club.night([ANA, BEN], stage={"planned_rounds": 1}).play(1) for _ in range(2)]
    club.nights[0].post("finish/")
    return club


@pytest.mark.slow
def test_no_games_are_read_and_the_stored_digests_stay_right(
    club, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        club.person(CLEO, "retire/")
        appearance.set_logo(club.actor, b"picture")
    ana, twin = club.key(ANA), club.key(TWIN)
    jobs = [
        lambda: appearance.change_page(club.actor, {"short_names": True}),
        lambda: undo(club.actor, club.club.revision),
        lambda: members.edit(club.actor, ana, {"name": "Ana Ruiz-Gil"}),
        lambda: members.merge(club.actor, ana, twin),
        lambda: undo(club.actor, club.club.revision),
        lambda: undo(club.actor, club.club.revision),
        lambda: lifecycle.replace_organiser_link(club.actor),
        lambda: lifecycle.delete(club.actor),
        lambda: lifecycle.restore(club.actor),
        lambda: erasing.erase(club.actor, twin),
    ]
    for number, job in enumerate(jobs):
        forget_events()
        before = club.nights[1].tournament.revision
        with CaptureQueriesContext(connection) as queries:
            job()
        assert not [each for each in queries if "tournaments_game" in each["sql"]], number
        assert club.nights[1].tournament.revision == before + 1 and up_to_date().count() == 2
        for stored in StoredDigest.objects.all():
            assert stored.text == digest_of(load_event(stored.tournament)).text, number


def test_each_tournaments_history_tells_of_an_undo_and_a_redo(club):
    night = club.nights[0]
    club.person(ANA, "merge/", into=club.key(TWIN))
    merged = night.tournament.changes.latest("revision")
    assert "Undo it in" in night.post("undo/", revisions=merged.revision).said
    for name, word in ((ANA, "Undone"), (TWIN, "Done again"), (ANA, "Undone")):
        club.undo()
        last = night.tournament.changes.latest("revision")
        assert str(last.summary) == f"{word}: {merged.summary}" and night.points()[name] == 1
        assert "Undo it in" in night.post("undo/", revisions=last.revision).said


def test_an_undo_gives_nobody_a_name_that_has_been_taken_since(club):
    night = club.night([ANA, BEN])
    club.person(ANA, name="Ana Gil")
    renamed = club.club.revision
    night.post(f"players/{night.competitor(BEN).player.pk}/", name=ANA)
    assert "a later change depends on it" in club.undo(renamed)
    assert club.member("Ana Gil") and night.competitor("Ana Gil")


def test_what_is_entered_while_an_erasure_searches_is_erased_too(club, monkeypatch):
    night, search = club.night([ANA, BEN]), erasing._Eraser.search

    def with_another_desk(eraser, early=None):
        search(eraser, early)
        if early is None:
            night.play(1)
            club.night([ANA, CLEO])

    monkeypatch.setattr(erasing._Eraser, "search", with_another_desk)
    erasing.erase(club.actor, club.key(ANA))
    assert ANA not in everything_stored() and night.points()["Former member 1"] == 1


def test_a_digest_does_not_depend_on_the_order_in_which_rows_were_read(club):
    night = club.night([ANA, BEN, CLEO]).play(1)
    rows = read_rows(night.tournament)
    backwards = {model: dict(reversed(table.items())) for model, table in rows.tables.items()}
    assert digest_of(Event(Rows(rows.tournament, backwards))).text == digest_of(Event(rows)).text
