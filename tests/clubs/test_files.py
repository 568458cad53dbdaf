"""A club goes out and comes in as one file, and the commands know of clubs."""

import json
from base64 import b64decode
from datetime import date
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.test import Client

from clubs.actions.imports import import_club
from clubs.actions.ties import join
from clubs.files import KEYS, read_club
from clubs.models import Club, Logo, Member
from containers.write import writing
from festivals.models import Festival
from tests.clubs.secretary import Secretary
from tests.clubs.test_seasons import rows, start
from tests.festivals.day import Day
from tests.festivals.test_files import run, upload
from tests.night import Night, text
from tournaments.actions.write import RefusedError
from tournaments.files import BadFileError
from tournaments.models import Tournament

VERSION_2 = Path(__file__).with_name("version2.json")
SEASON = [
    "1 Cleo Marsh 8 6 2 15",
    "2 Ana Ruiz 10 1 10½",
    "3 Dev Patel 8 0 2 9",
    "4 Ben Okafor 1½ 3 2 5½",
    "5 Elif Kaya 1½ 0 2 2½",
]
RATINGS = [
    "1 Ana Ruiz 1820? +20 2",
    "2 Ben Okafor 1689? −11 2",
    "3 Cleo Marsh 1620? +20 2",
    "4 Dev Patel 1480? −20 2",
]
NOT_IN_FILES = {
    *("id", "slug", "revision", "epoch", "created_at", "deleted_at", "club_id", "tournament_id"),
    *("poster_origin", "logo_digest", "merged_into_id"),  # the last two are written another way
}


def imported(data):
    client = Client()
    response = upload(data, client)
    assert response.status_code == 302, text(response)
    return Secretary(response.url.split("/")[2], client)


def saved():
    return json.loads(VERSION_2.read_bytes())


@pytest.mark.parametrize("model", KEYS)
def test_every_column_has_a_key(model):
    columns = {column.attname for column in model._meta.concrete_fields}
    assert {key.column for key in KEYS[model].values()} == columns - NOT_IN_FILES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_club_comes_in_whole_and_carries_on(db, encoding):
    club = imported(VERSION_2.read_text(encoding="utf-8").encode(encoding))
    assert json.loads(club.get("club.json").text) == saved()
    assert rows(club.public("seasons/")) == SEASON
    assert rows(club.public("ratings/")) == RATINGS
    tonight = Night(club.club.tournaments().get(name="Tonight").slug, club.client)
    tonight.finish_round()
    assert rows(club.public("seasons/")) != SEASON
    assert Festival.objects.get().tournaments().filter(tie__club=club.club).count() == 2


def test_a_copy_has_the_same_tables_and_no_deleted_tournament(new_club):
    club = new_club(4)
    start(club, starts_on="", ends_on="")
    undated = club.play(stage={"system": "round-robin"}, rounds=3).tournament
    Tournament.objects.filter(pk=undated.pk).update(created_at="2020-01-07T19:00:00Z")
    club.play(result="01", starts_on=date(2021, 1, 5), timetable=["2021-01-05", "2021-01-12"])
    club.play(name="Mistake").post("delete/")
    file = club.get("club.json").content
    copy = imported(file)
    assert b"Mistake" not in file and club.link.split("/")[2].encode() not in file
    assert "7 Jan 2020" in text(copy.public("seasons/"))
    assert rows(copy.public("seasons/"))[0].startswith("1 Ana Ruiz 10 ")


def test_an_event_that_is_only_partly_the_clubs_stays_out(new_club):
    club, day = new_club(2), Day.create()
    with writing(club.actor, "test") as write:
        join(write, day.part("Open").tournament)
    file = json.loads(club.get("club.json").text)
    assert (len(file["tournaments"]), file["events"]) == (1, [])


def test_the_logo_comes_along_and_is_drawn_again(db):
    dot = "R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs="
    club = imported(json.dumps(saved() | {"logo": dot}).encode())
    assert b64decode(Logo.objects.get().data)[8:12] == b"WEBP"
    assert json.loads(club.get("club.json").text)["logo"] == Logo.objects.get().data
    assert Client().get(club.club.logo_url).status_code == 200


def test_short_names_hold_for_every_tournament_of_the_file(db):
    document = saved()
    document["club"]["short_names"] = True
    club = imported(json.dumps(document).encode())
    assert {each.short_names for each in club.club.tournaments()} == {True}


def test_the_commands_print_a_club_only_with_all(db):
    paths = [line.split("\t")[1][:3] for line in run("import", VERSION_2, "--all").splitlines()]
    assert paths == ["/t/"] * 5 + ["/e/", "/c/"]
    assert "/c/" not in run("import", VERSION_2) + run("links")
    club = Secretary(Club.objects.first().slug)
    line = f"{club.slug}\t{club.url}\t{club.link}\tRiverside\n"
    assert run("links", club.slug) == line and line in run("links", "--all")
    assert json.loads(run("export", club.slug, "--format", "json")) == saved()
    with pytest.raises(CommandError, match="name a tournament"):
        run("export", club.slug, "--format", "csv")


@pytest.mark.slow
def test_the_demo_has_a_club_part_way_through_a_season(db):
    slug, public, _link, _name = run("demo", "--all").splitlines()[-1].split("\t")
    front = text(Client().get(public))
    assert all(words in front for words in ("On now", "Rapid Grand Prix", "Club ratings"))
    assert "(" in rows(Secretary(slug).public("seasons/"))[0]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda d: d.update(version=99), "newer ChessHost"),
        (lambda d: d.update(logo="<svg/>"), "logo. It must be a picture in base64."),
        (lambda d: d["club"].update(colour=1), "club.colour. The format has no such key."),
        (lambda d: d["club"].update(starts_at="19:30+01:00"), "a time of day"),
        (lambda d: d["members"].append(d["members"][0]), "has the same key"),
        (lambda d: d["members"][0].update(key=""), "members[0].key"),
        (lambda d: d["members"][-1].update(merged_into="nobody"), "No member has that key"),
        (lambda d: d["tournaments"][1].update(id=1), "The id 1 is used twice"),
        (lambda d: d["tournaments"][1]["tournament"].pop("stages"), "Tournament 2: The file is"),
        (lambda d: d["seasons"][0].update(added=[77]), "No tournament in the file has the id 77"),
        (lambda d: d["seasons"][0].update(scale=[-1]), "seasons[0].scale"),
        (lambda d: d["seasons"][0].update(categories=[7]), "seasons[0].categories"),
        (lambda d: d.update(seasons=d["seasons"] * 2), "cannot have the same name"),
        (lambda d: d.update(events=d["events"] * 2), "is used twice"),
        (lambda d: d["events"][0]["sections"][1].update(name="open"), "cannot have the same name"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause_and_leaves_nothing(db, damage, said):
    document = saved()
    damage(document)
    assert said in text(upload(json.dumps(document).encode()))
    for table in (Club.objects, Member.objects, Festival.objects, Tournament.with_hidden):
        assert not table.exists()


def own_values(value, path=()):
    """The path of every value that is not inside a tournament's own file."""
    if path:
        yield path
    if isinstance(value, dict | list) and path[-1:] != ("tournament",):
        for key, each in value.items() if isinstance(value, dict) else list(enumerate(value))[:1]:
            yield from own_values(each, (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("odd", [None, 32_000, "0001-01-01", "9999-12-31", "\ud800\0"])
def test_any_value_is_refused_or_gives_a_club_whose_pages_open(db, odd):
    for *parents, key in own_values(saved()):
        document = saved()
        reduce(getitem, parents, document)[key] = odd
        try:
            read = read_club(json.dumps(document).encode()) if key != "format" else None
            club = read and Secretary(import_club(read).container.slug)
        except (BadFileError, RefusedError):
            continue
        if club:
            season = f"seasons/{club.club.seasons.values_list('pk', flat=True).first()}/"
            pages = [club.public(), club.get("seasons/new/"), club.public("ratings/")]
            if club.club.seasons.exists():
                pages += [club.get(season), club.get(f"{season}rules/")]
            assert {page.status_code for page in pages} == {200}, (parents, key)
