import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from chesshost.database import sqlite_path
from tests.mistakes import board, helper_of, press, revision, state
from tests.night import Night, text
from tournaments.actions import upkeep
from tournaments.event import cache, name_caches
from tournaments.event.rows import TABLES
from tournaments.models import Change, Link, Tournament
from tournaments.web import page_cache


@pytest.fixture
def night(new_night):
    return new_night(5).play()


def age(night, **since):
    Tournament.objects.filter(slug=night.slug).update(
        deleted_at=timezone.now() - timedelta(**since)
    )


def test_a_deleted_tournament_is_gone_for_all_but_its_organiser_who_restores_it(night):
    sam, game = helper_of(night), board(night)
    night.post("reports/", on="")
    before = state(night)
    assert night.public().status_code == 200

    press(night, night.get("more/"), "Delete the tournament")

    for path in ("", "standings/", "rounds/1/", "report/", "manage/", "manage/deleted/"):
        assert night.public(path).status_code == 404
    assert sam.get().status_code == sam.post("restore/").status_code == 404
    assert sam.post("erase/").status_code == 404
    assert night.enter(game, "==").status_code == 404
    night.post("add-round/9/")
    assert "deleted" in text(night.client.get("/"))

    page = press(night, night.client.get(f"{night.url}manage/", follow=True), "Restore it")

    assert "The tournament is restored" in text(page) and state(night) == before
    assert night.public().status_code == sam.get().status_code == 200


def test_deleting_twice_does_not_extend_the_30_days(night):
    night.post("delete/")
    age(night, days=29)
    at = revision(night), night.tournament.deleted_at
    night.post("delete/")
    assert (revision(night), night.tournament.deleted_at) == at
    night.post("restore/")
    assert night.tournament.deleted_at is None


def test_only_a_deleted_tournament_is_erased(night):
    night.post("erase/")
    assert night.public().status_code == 200


def test_erasing_takes_every_row_and_cache_and_leaves_other_tournaments(night, new_night):
    other = new_night(4).play()
    kept = state(other)
    night.public(), night.public(f"players/{min(night.event.players)}/"), night.post("delete/")
    assert any(each.cache_info().currsize for each in name_caches._caches)

    page = press(night, night.get("deleted/"), "Erase for good")

    assert "The tournament is erased" in text(page)
    assert {each.cache_info().currsize for each in name_caches._caches} == {0}
    assert not page_cache._pages and not cache._events
    assert night.get().status_code == 404
    assert night.slug not in night.client.cookies["tournaments"].value
    assert state(other) == kept
    assert {m.__name__: m.objects.count() for m in TABLES} == {
        m.__name__: len(kept[m.__name__]) for m in TABLES
    }
    assert not any(m.objects.exclude(tournament=other.tournament) for m in (Change, Link))


def test_an_erased_name_is_in_none_of_the_databases_files(transactional_db):
    night = Night.create("Zebedee Quixote 1500\nAna Ruiz\nBen Okafor\nMei Lin").play(2)
    Night.create(8).play()

    def traces():
        if connection.vendor != "sqlite":  # PostgreSQL's files are its server's to vacuum
            return Change.objects.filter(summary__icontains="Quixote").count()
        files = sqlite_path().parent.glob(f"{sqlite_path().name}*")
        # Closing a file drops this process's locks on it, so the shared index is left alone.
        return sum(f.read_bytes().count(b"Quixote") for f in files if "-shm" not in f.name)

    night.post("delete/")
    assert traces() > 0
    night.post("erase/")
    assert traces() == 0


def test_after_30_days_it_cannot_be_restored(night):
    night.post("delete/")
    age(night, days=30, minutes=1)
    assert night.post("restore/").status_code == 404
    assert not Tournament.objects.exists()


def test_a_server_that_nobody_visits_or_restarts_still_erases(transactional_db):
    old, recent = Night.create(4), Night.create(4)
    stop = upkeep.keep_sweeping(every=0.02)
    try:
        age(recent, days=29), age(old, days=31)
        deadline = time.monotonic() + 30
        while Tournament.objects.count() > 1 and time.monotonic() < deadline:
            time.sleep(0.02)
    finally:
        stop()
    assert Tournament.objects.get().slug == recent.slug
    assert Client().get(old.url).status_code == 404
