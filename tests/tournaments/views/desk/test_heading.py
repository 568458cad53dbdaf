"""Print and Projector at the top of the desk, and titles in its pairings."""

import pytest

from tests.mistakes import helper_of
from tests.night import soup


def sheets(page):
    return [link["href"] for link in soup(page).select("#print-menu a")]


@pytest.mark.parametrize("path", ["", "players/", "standings/", "more/", "history/", "settings/"])
def test_every_page_offers_the_round_in_play_on_paper_and_the_projector(new_night, path):
    night = new_night(4).play(1)
    night.draw()
    page = night.get(path)
    assert sheets(page)[0] == f"{night.url}print/rounds/1/"
    assert soup(page).select_one(f".masthead a[href='{night.url}screen/']")


def test_an_earlier_rounds_page_prints_that_round(new_night):
    night = new_night(4).play(2)
    assert sheets(night.get("rounds/1/"))[0] == f"{night.url}print/rounds/1/"


@pytest.mark.parametrize(("started", "count"), [(False, 2), (True, 6)])
def test_a_helper_can_open_every_sheet_that_is_offered(new_night, started, count):
    night = new_night(4)
    if started:
        night.start_round()
    sam = helper_of(night)
    assert [sam.client.get(url).status_code for url in sheets(sam.get())] == [200] * count


def test_the_boards_and_the_bye_show_titles(new_night):
    night = new_night("GM Ana Ruiz 2500\nBen Okafor 2300\nWFM Cleo Marsh 2100")
    assert [title.text for title in soup(night.get()).select("#tables .title")] == ["GM", "WFM"]


@pytest.mark.parametrize(
    ("system", "sheet"), [("round-robin", "schedule"), ("knockout", "bracket")]
)
def test_a_league_and_a_cup_offer_their_own_sheet(new_night, system, sheet):
    night = new_night(4, system=system).play(1)
    assert f"{night.url}print/{sheet}/" in sheets(night.get())


@pytest.mark.parametrize(
    ("players", "headings"),
    [
        ("Ana Ruiz\nBen Okafor", ["No.", "Name"]),
        (
            "Name,Rating,Club,Federation\nAna Ruiz,1650,Leeds,ENG\nBen Okafor,,,",
            ["No.", "Name", "Rating", "Club or school", "Fed."],
        ),
    ],
)
def test_the_printed_list_has_the_columns_in_use(new_night, players, headings):
    night = new_night(players)
    page = soup(night.client.get(f"{night.url}print/players/"))
    assert [cell.text for cell in page.select("thead th")] == headings
    assert {len(row.select("th, td")) for row in page.select("tbody tr")} == {len(headings)}
