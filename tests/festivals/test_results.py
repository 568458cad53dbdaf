"""An event's results.html, results.json and players.csv."""

import re

import pytest

from tests.festivals.test_changing import ANA, move
from tests.night import NAMES, soup, text
from tests.tournaments.files.test_results import MANUAL, assert_stands_alone, edit, keys_of, rows
from tournaments.playerlist import read_players


def test_the_files_hold_every_section_as_its_own_files_do(new_day):
    day = new_day({"U10": 4, "<b>U12": 5})
    nights = [day.section(part.name) for part in day.overview.parts]
    for night in nights:
        night.play(1)
    edit(nights[0], short_names=True)
    nights[1].draw()
    file = day.public("downloads/results.html")
    assert_stands_alone(file)
    assert [tag.text for tag in soup(file).select(".section-name")] == ["U10", "<b>U12"]
    own_files = [soup(night.public("downloads/results.html")) for night in nights]
    for table in ("standings", "crosstable", "round"):
        assert (
            rows(soup(file), table) == [row for own in own_files for row in rows(own, table)] != []
        )
    assert "Round 2" not in file.text
    data = day.public("downloads/results.json")
    assert data["Access-Control-Allow-Origin"] == "*"
    assert [section["tournament"] for section in data.json()["event"]["sections"]] == [
        night.public("downloads/results.json").json()["tournament"] for night in nights
    ]
    assert {key for key in keys_of(data.json()) if f"`{key}`" not in MANUAL} == set()
    read = read_players(day.public("downloads/players.csv").content)
    assert read.problems == ()
    assert [(entry.section, entry.name) for entry in read.entries] == [
        (part.name, competitor.name)
        for part in day.overview.public.parts
        for competitor in part.event.competitors.values()
    ]


def test_a_correction_in_a_section_reaches_the_events_files(new_day):
    day = new_day({"U10": 2, "U12": 2})
    night = day.section("U12").play(1)

    def result():
        section = day.public("downloads/results.json").json()["event"]["sections"][1]
        return section["tournament"]["stages"][0]["rounds"][0]["matches"][0]["games"][0]["result"]

    assert result() != "1/2-1/2"
    night.enter(night.event.current.boards[0], "==", confirmed="on")
    assert result() == "1/2-1/2"


def test_the_results_page_has_the_table_of_schools_once_there_is_one(new_day):
    day = new_day()
    day.play()
    assert not soup(day.public("downloads/results.html")).select("#club-table")
    edit(day.section("Open"), {"club": "North"}, {"club": "<b>South"})
    file = day.public("downloads/results.html")
    assert_stands_alone(file)
    table = soup(file).select_one("#club-table")
    assert {tag.text for tag in table.select("th b")} == {"North", "<b>South"}
    assert table == soup(day.public("schools/")).select_one("#club-table")


def test_the_results_page_names_each_colour_in_the_crosstable(new_day):
    day = new_day({"U10": 2, "U12": 2})
    day.play()
    discs = soup(day.public("downloads/results.html")).select(".crosstable td [role=img]")
    found = sorted((tag["class"], tag["title"]) for tag in discs)
    assert found == [(["b"], "Black")] * 2 + [(["w"], "White")] * 2


@pytest.fixture
def after_a_move(new_day):
    """Ana has played in the Open, and is now among the Juniors."""
    day = new_day({"Open": 2, "Juniors": 2}, fee="£5")
    day.section("Juniors").post("players/", players=NAMES[4])
    day.play()
    move(day, ANA, "Open", "Juniors")
    return day


def test_the_list_of_players_has_someone_who_moved_only_in_their_new_section(after_a_move):
    read = read_players(after_a_move.public("downloads/players.csv").content)
    assert read.problems == ()
    assert [(entry.section, entry.name) for entry in read.entries] == [
        ("Open", NAMES[1]),
        *(("Juniors", name) for name in (*NAMES[2:5], ANA)),
    ]


def test_the_printed_entries_have_someone_who_moved_only_in_their_new_section(after_a_move):
    page = soup(after_a_move.get("entries/print/"))
    listed = [[name.text for name in table.select("bdi")] for table in page.select("table.entries")]
    assert listed == [[NAMES[1]], [ANA, *NAMES[2:5]]]
    assert "£25" in page.select_one("#totals").text


def test_the_other_lists_of_people_have_someone_who_moved_once(after_a_move):
    day = after_a_move
    day.section("Juniors").start_round()
    desk = ("players/", "roll-call/", "entries/", "full-names/print/a-z/")
    pages = {path: day.get(path) for path in desk}
    pages |= {f"public {path}": day.public(path) for path in ("players/", "print/a-z/")}
    for path, page in pages.items():
        assert text(page).count(ANA) == text(page).count(NAMES[2]) > 0, path
    everyone = soup(day.get("prizes/certificates/", **{"for": "everyone"}))
    assert [name.text for name in everyone.select(".certificate h2")].count(ANA) == 1


def test_someone_who_moved_is_counted_only_in_their_new_section(after_a_move):
    day = after_a_move
    assert re.findall(r"(\d+) players? ·", text(day.public("about/"))) == ["1", "4"]
    assert re.findall(r"\d+ of \d+ here", text(day.get(""))) == ["1 of 1 here", "4 of 4 here"]
    assert re.findall(r"Entered: (\d+)", text(day.get("sign-ups/form/"))) == ["1", "4"]


def test_a_missing_detail_of_someone_who_moved_is_named_once(after_a_move):
    day = after_a_move
    edit(day.section("Juniors"), *[{"sex": "m"}] * 3)
    day.post("prizes/new/", trophy_1="Cup", sex="w")
    assert f"one sex: {NAMES[1]}, {ANA}." in text(day.get("prizes/"))
