"""Erasing a person leaves their games, and nothing else of them."""

import json
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from clubs.records import load_records
from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.night import NAMES, Night, text
from tournaments.models import Change

ANA, BEN, CLEO, DEV = NAMES[:4]
HUGO = "Hugo Núñez"
TRACES = ("Hugo", "Núñez", "Nunes", "2011-04-03", "Oakfield", "7654321", "Allergic")


def everything_stored():
    tables = (
        model
        for app in ("tournaments", "festivals", "clubs")
        for model in apps.get_app_config(app).get_models()
    )
    return json.dumps(
        [list(model._base_manager.values()) for model in tables], default=repr, ensure_ascii=False
    )


def club_with_a_past():
    club = Secretary.create(8)
    club.person(
        HUGO, birth_date="2011-04-03", club_name="Oakfield", fide_id="7654321", note="Allergic"
    )
    first = club.play()
    first.post(f"players/{first.competitor(HUGO).player.pk}/", name="Hugo Nunes", club="Oakfield")
    removed = club.night([ANA, BEN, HUGO])
    removed.post(f"entrants/{removed.competitor(HUGO).id}/remove/")
    assert len(removed.event.players) == 2
    removed.post("sign-ups/", open="")
    Client().post(f"{removed.url}sign-up/", {"name": HUGO})
    club.play([ANA], guests=["H. Núñez"], rounds=1)
    club.person("H. Núñez", "merge/", into=club.key(HUGO))
    club.night([HUGO, ANA]).post("delete/")
    day = Day.from_list(f"Name,Section\n{HUGO},A\n{ANA},A\n{BEN},B\n{CLEO},B", later="")
    day.post(f"players/{day.section('A').competitor(HUGO).id}/move/", to=day.part("B").slug)
    assert day.section("B").competitor(HUGO)
    day.client.get(club.link)
    day.post(f"club/?club={club.slug}")
    return club, first


def test_nothing_of_them_is_left_and_nobodys_rating_changes(db):
    club, first = club_with_a_past()
    keys = [club.key(name) for name in NAMES[:7]]
    ratings, points = [load_records(club.club).rating(key) for key in keys], first.points()
    assert all(each in everything_stored() for each in TRACES) and "Nunes" in text(first.public())
    assert "for good?" in text(club.person(HUGO, "erase/"))
    assert "Former member 1" in club.person(HUGO, "erase/", confirmed="").said
    assert [each for each in TRACES if each in everything_stored()] == []
    assert [load_records(club.club).rating(key) for key in keys] == ratings
    assert first.points()["Former member 1"] == points["Hugo Nunes"]
    for page in (first.public(), first.get("history/"), club.get("history/"), club.get()):
        assert page.status_code == 200 and "Hugo" not in text(page)
    for revision in range(1, club.club.revision + 1):
        club.undo(revision)
    for revision in range(first.tournament.revision, 0, -1):
        first.post("undo/", revisions=revision)
    assert [each for each in TRACES if each in everything_stored()] == []
    assert club.club.members.filter(status="erased").count() == 1


def test_a_guest_is_erased_and_a_longer_name_and_other_clubs_are_left_alone(new_club):
    club, other = new_club(3), Night.create("Ben\nBen Okafor")
    night = club.play(guests=["Ben"])
    night.post("reopen/")
    night.set_status(BEN, "left")
    night.set_status("Ben", "left")
    Change.objects.filter(tournament=night.tournament, revision=1).update(
        summary="Ben beat Ben Okafor."
    )
    club.person("Ben", "erase/", confirmed="")
    said = [str(change) for change in night.tournament.changes.order_by("revision")]
    assert said[0] == "Former member 1 beat Ben Okafor."
    assert {"Ben Okafor has left early.", "Former member 1 has left early."} <= set(said)
    assert other.competitor("Ben") and "Former" not in text(club.get("members/"))


@pytest.mark.slow
@pytest.mark.sqlite
def test_nothing_is_left_in_sqlites_files(transactional_db):
    club, _first = club_with_a_past()
    club.person(HUGO, "erase/", confirmed="")
    name = Path(connection.settings_dict["NAME"])
    stored = b"".join(path.read_bytes() for path in name.parent.glob(f"{name.name}*"))
    assert b"Okafor" in stored and not [each for each in TRACES if each.encode() in stored]
