"""An event's results.html, results.json and players.csv."""

from tests.night import soup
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
