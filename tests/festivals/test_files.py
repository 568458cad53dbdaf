"""An event goes out and comes in as one file, and is copied for next time."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from festivals.files import KEYS
from festivals.models import Festival
from tests.festivals.day import Day
from tests.night import NAMES, soup, text
from tournaments.models import Tournament

VERSION_2 = Path(__file__).with_name("version2.json")
NOT_IN_FILES = {
    *("id", "slug", "revision", "epoch", "created_at", "deleted_at"),
    *("festival_id", "tournament_id", "position"),
}
NOT_IN_FILES |= {"prize_id", "entrant"}  # a ruling refers to these by nesting and by number


def run(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()


def upload(data, client=None):
    return (client or Client()).post("/import/", {"file": SimpleUploadedFile("event.json", data)})


@pytest.mark.parametrize("model", KEYS)
def test_every_column_has_a_key(model):
    columns = {column.attname for column in model._meta.concrete_fields}
    assert {key.column for key in KEYS[model].values()} == columns - NOT_IN_FILES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_event_comes_in_whole_and_carries_on(db, encoding):
    client, saved = Client(), VERSION_2.read_text(encoding="utf-8")
    day = Day(upload(saved.encode(encoding), client).url.split("/")[2], client)
    assert json.loads(day.get("event.json").text) == json.loads(saved)
    for part in day.overview.parts:
        day.section(part.name).finish_round()
    assert day.all("pair") == "Paired: U8, U10, U12."


def test_the_commands_print_an_event_only_with_all(new_day, tmp_path):
    day = new_day()
    day.play()
    file = tmp_path / "event.json"
    file.write_text(run("export", day.slug, "--format", "json"), encoding="utf-8")
    assert [line.split("\t")[1][:3] for line in run("import", file).splitlines()] == ["/t/"] * 2
    copy = Festival.objects.latest("pk")
    assert run("export", copy.slug, "--format", "json") == file.read_text(encoding="utf-8")
    line = f"{day.slug}\t{day.url}\t{day.link}\tSpring Open\n"
    assert "/e/" not in run("links") and line in run("links", "--all")
    assert run("links", day.slug) == line
    with pytest.raises(CommandError, match="name a section"):
        run("export", day.slug, "--format", "trf")


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda d: d.update(version=99), "newer ChessHost"),
        (lambda d: d["event"].update(colour=1), "event.colour. The format has no such key."),
        (lambda d: d["sections"][1].update(max_age="ten"), "sections[1].max_age"),
        (lambda d: d["sections"][1].update(name="u8"), "cannot have the same name"),
        (lambda d: d["sections"][2]["tournament"].pop("stages"), "U12: The file is damaged"),
        (lambda d: d["sections"][2].update(tournament="012 Open"), "U12: "),
        (lambda d: d.update(sections=d["sections"] * 22), "at most 64 sections"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause_and_leaves_nothing(db, damage, said):
    document = json.loads(VERSION_2.read_bytes())
    damage(document)
    assert said in text(upload(json.dumps(document).encode()))
    assert not Festival.objects.exists() and not Tournament.with_hidden.exists()


def test_the_limit_on_players_holds_for_all_sections_together(new_day, monkeypatch):
    saved = new_day({"U10": 4, "U12": 5}).get("event.json").content
    monkeypatch.setattr("festivals.files.MAX_PLAYERS", 8)
    assert "An event has at most 8 players." in text(upload(saved))
    assert (Festival.objects.count(), Tournament.with_hidden.count()) == (1, 2)
    monkeypatch.setattr("festivals.files.MAX_PLAYERS", 9)
    assert upload(saved).url.startswith("/e/")


def test_next_time_gives_a_default_name_its_new_date(new_day):
    day = new_day()
    assert day.post("next-time/", name="", starts_on="2031-10-04").status_code == 422
    Festival.objects.update(name="School event, 8 March", starts_on="2031-03-08")
    assert not soup(day.get("next-time/")).select_one("#id_name").get("value")
    made = day.post("next-time/", name="", starts_on="2031-10-04")
    assert Day(made.url.split("/")[2]).festival.name == "School event, 4 October"


def test_next_time_copies_sections_and_each_player_once(new_day):
    day = new_day(minutes=7)
    day.play()
    ana = day.section("Open").competitor(NAMES[0]).id
    day.post(f"players/{ana}/move/", to=day.part("Juniors").slug)
    made = day.post("next-time/", name="Autumn", starts_on="2031-10-04", with_players="on")
    parts = Day(made.url.split("/")[2], day.client).overview.parts
    assert [(p.tournament.name, len(p.event.competitors), p.event.sheets) for p in parts] == [
        ("Autumn: Open", 3, []),
        ("Autumn: Juniors", 5, []),
    ]
    assert {(p.tournament.minutes, p.tournament.starts_on.year) for p in parts} == {(7, 2031)}
