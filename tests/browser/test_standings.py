"""The reason for a place, on a tap; and the facts beside a name, at each width."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_of
from tests.browser.test_hall import poll
from tests.night import NAMES
from tests.tournaments.display.test_standings import MASTER, in_two_pairs
from tests.tournaments.files.test_results import edit
from tournaments.actions.write import Actor, writing

pytestmark = pytest.mark.slow

ANA, BEN, CLEO, DEV = NAMES[:4]


def place_of(page, name):
    return page.locator("tr", has=page.get_by_role("link", name=name, exact=True)).locator(
        "summary"
    )


def by_rating(night):
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.event.phase.stage, tiebreaks=["RTNG"])


def test_a_place_opens_and_closes_by_keyboard_without_javascript(new_night, open_page):
    night = in_two_pairs(new_night(4, system="round-robin"))
    page = open_page(f"{night.url}standings/", java_script_enabled=False)
    shown = page.locator(".reason:visible")
    expect(shown).to_have_count(0)
    place_of(page, ANA).press("Enter")
    expect(shown).to_have_text([f"{BEN} is ahead of {ANA} after winning their game."])
    place_of(page, ANA).press("Enter")
    expect(shown).to_have_count(0)


@pytest.mark.parametrize("players", [6, 80], ids=["whole", "rows in view"])
def test_an_open_reason_follows_its_player_through_an_update(new_night, open_page, players):
    night = new_night(players)
    by_rating(night)
    boards = night.start_round().boards
    phone = open_page(f"{night.url}standings/", phone=True)
    shown = phone.locator(".reason:visible")
    place_of(phone, BEN).tap()
    behind_ana = f"{ANA} is ahead of {BEN} on Rating, 2399 to 2398."
    ahead_of_cleo = f"{BEN} is ahead of {CLEO} on Rating, 2398 to 2397."
    expect(shown).to_have_text([f"{behind_ana} {ahead_of_cleo}"])

    night.enter(boards[0], "==")  # Ana and her opponent pass him
    poll(phone)
    expect(shown).to_have_text([ahead_of_cleo])
    expect(phone.locator("tr:has(details[open]) th a")).to_have_text([BEN])
    phone.locator("#find").fill("cleo")
    expect(shown).to_have_count(0)


def test_a_long_table_that_gains_a_column_is_fetched_whole(new_night, open_page):
    night = new_night(80)
    night.start_round()
    phone = open_page(f"{night.url}standings/", phone=True)
    edit(night, MASTER)
    poll(phone)
    expect(phone.locator("#long-table .club")).to_have_count(80)
    phone.locator("#find").fill("old <mill")
    expect(phone.locator("#long-table th a:visible")).to_have_text([ANA])


def test_a_name_is_found_with_or_without_its_accents(new_night, open_page):
    night = new_night("Łukasz Bielak\nHugo Núñez\nSean O'Brien\nAnne-Marie Fox")
    night.start_round()
    for path, rows in (("standings/", ".standings tbody tr"), ("", ".match")):
        phone = open_page(night.url + path, phone=True)
        for typed, name in (
            ("lukasz", "Łukasz"),
            ("Núñez", "Hugo"),
            ("obrien", "Sean"),
            ("anne marie", "Fox"),
        ):
            phone.locator("#find").fill(typed)
            expect(phone.locator(f"{rows}:visible")).to_have_count(1)
            expect(phone.locator(f"{rows}:visible")).to_contain_text(name)


def test_facts_stand_under_the_name_on_a_phone_and_in_columns_on_a_laptop(new_night, open_page):
    night = new_night(4).play()
    edit(night, MASTER, {"club": "King Edward the Seventh Community School"})
    for phone in (True, False):
        page = open_page(f"{night.url}standings/", phone=phone)
        row = page.locator("tbody tr", has_text="WFM")
        name, club = row.locator("th a").bounding_box(), row.locator(".club").bounding_box()
        assert (club["y"] > name["y"] + name["height"] / 2) == phone
        assert row.locator("summary").bounding_box()["height"] >= 44
        table = page.locator(".standings").bounding_box()
        assert table["x"] + table["width"] <= page.viewport_size["width"]
    assert {each.bounding_box()["x"] for each in page.locator(".club").all()} == {club["x"]}


def test_standings_and_entries_with_every_fact_meet_wcag(new_night, open_page):
    night = new_night(5, starts_on="2027-03-13")
    edit(night, MASTER, {"title": "GM"})
    page = open_page(night.url)
    assert list(faults_of(page)) == []
    page.goto(f"{night.play(1).url}standings/")
    assert list(faults_of(page)) == []


@pytest.mark.parametrize("width", [360, 768, 1000, 1366])
def test_a_rated_open_keeps_a_name_and_its_club_on_one_line_each(new_night, open_page, width):
    night = new_night(8, system="dutch", shows_rating_changes="on").play(2)
    facts = {"title": "CM", "club": "Hammersmith", "federation": "FRA"}
    edit(night, facts | {"name": "Gunawardena, Jan"})
    page = open_page(f"{night.url}standings/", viewport={"width": width, "height": 650})
    row = page.locator("tbody tr", has_text="Hammersmith")
    for part in (".entry > span", ".club"):
        assert row.locator(part).bounding_box()["height"] < 28, part
    expect(page.locator("thead th", has_text="+/−")).to_be_visible()
    expect(page.locator("thead th", has_text="Perf")).to_be_visible(visible=width > 360)
