"""The table of players in a real browser, with and without scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_of
from tests.night import NAMES

pytestmark = pytest.mark.slow

ANA, BEN, CLEO, DEV, ELIF, FINN = NAMES[:6]


def open_table(night, open_page, **options):
    page = open_page(night.link, **options)
    page.goto(f"{night.url}manage/players/")
    return page


def names(page):
    return page.locator(".player-table a.name")


def press(page, name, role="button"):
    """By the keyboard, which the guard against double taps leaves alone."""
    page.get_by_role(role, name=name, exact=True).press("Enter")


def settled(page):
    expect(page.locator("#player-list[aria-busy]")).to_have_count(0)


def test_it_is_sorted_searched_and_edited_without_leaving_the_page(new_night, open_page):
    night = new_night(6)
    page = open_table(night, open_page)
    page.evaluate("window.stayed = true")

    page.get_by_role("link", name="Name", exact=True).click()
    expect(names(page)).to_have_text([FINN, ELIF, DEV, CLEO, BEN, ANA])
    page.get_by_label("Search the players").fill("ar")
    expect(names(page)).to_have_text([FINN, CLEO])
    expect(page.get_by_label("Search the players")).to_be_focused()

    page.get_by_role("cell", name="2397").click()
    expect(page.get_by_label("Rating")).to_be_focused()
    page.keyboard.type("1500")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="1500")).to_be_visible()
    expect(names(page)).to_have_text([FINN, CLEO])
    expect(page.get_by_role("link", name=CLEO)).to_be_focused()

    page.keyboard.press("Enter")
    page.get_by_label("Club or school").fill("Not meant")
    page.keyboard.press("Escape")
    expect(names(page)).to_have_text([FINN, CLEO])

    page.get_by_role("link", name=CLEO).click()
    page.get_by_label("Club or school").fill("Oak")
    page.get_by_role("link", name=FINN).click()  # which saves the open row
    expect(page.get_by_label("Name", exact=True)).to_have_value(FINN)
    assert (night.competitor(CLEO).player.club, night.competitor(CLEO).rating) == ("Oak", 1500)
    assert page.evaluate("window.stayed")

    press(page, "Undo")
    expect(page.get_by_text("Undone:")).to_be_visible()
    expect(names(page)).to_have_text([FINN, CLEO])
    assert night.competitor(CLEO).player.club == ""


def test_what_is_typed_outlasts_a_refusal_and_a_lost_connection(new_night, open_page):
    night = new_night(4)
    page = open_table(night, open_page, phone=True)
    page.get_by_role("link", name=BEN).tap()
    name = page.get_by_label("Name", exact=True)
    name.fill(ANA)
    press(page, "Save")
    expect(page.get_by_text("Ana Ruiz is already in the list")).to_be_visible()
    page.get_by_role("link", name=DEV).tap()
    settled(page)
    expect(name).to_have_value(ANA)

    name.fill("Benny Okafor")
    page.route("**/rows/**", lambda route: route.abort())
    press(page, "Save")
    expect(page.locator("#row-unsaved")).to_be_visible()
    expect(name).to_have_value("Benny Okafor")
    page.unroute("**/rows/**")
    press(page, "Save")
    expect(names(page)).to_have_text([ANA, "Benny Okafor", CLEO, DEV])


def test_ticks_outlast_a_search_and_an_open_row_is_saved_first(new_night, open_page):
    night = new_night(6)
    night.start_round()
    page = open_table(night, open_page)
    bar = page.locator("#ticked-bar")
    expect(bar).to_be_hidden()
    page.get_by_label("Tick everyone on this page").check()
    expect(bar).to_contain_text("Ticked: 6")
    press(page, "Clear the ticks")
    expect(bar).to_be_hidden()

    page.get_by_role("checkbox", name=ANA).check()
    page.get_by_role("checkbox", name=CLEO).click(modifiers=["Shift"])
    page.keyboard.press("Enter")  # presses no button
    page.get_by_label("Search the players").fill("finn")
    expect(names(page)).to_have_text([FINN])
    page.get_by_role("checkbox", name=FINN).check()
    expect(bar).to_contain_text("Ticked: 4")
    page.get_by_role("link", name=FINN).click()
    page.get_by_label("Rating").fill("900")
    press(page, "Withdraw")

    expect(page.get_by_text(f"{ANA}, {BEN}, {CLEO}, {FINN} have left early.")).to_be_visible()
    expect(names(page)).to_have_text([FINN])
    assert night.competitor(FINN).rating == 900


def test_every_column_fits_a_phone_and_undo_stays_in_view(new_night, open_page):
    night = new_night(40)
    night.post("entries/", fee="£5")
    details = {"title": "WGM", "club": "Llanfairpwllgwyngyllgogerychwyrndrobwll", "tag": "U12"}
    details |= {"federation": "WLS", "fide_id": "12345678901", "birth_date": "2012", "sex": "w"}
    details |= {"name": "Anastasia Wolfeschlegelsteinhausenbergerdorff", "national_id": "9" * 20}
    night.post(f"players/{night.competitor(ANA).player.pk}/", **details, rating=2300, house="on")
    night.start_round()
    page = open_table(night, open_page, phone=True)

    press(page, "Withdraw: Pia Moreau")
    expect(page.get_by_role("button", name="Bring back: Pia Moreau")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()

    page.get_by_role("checkbox", name=BEN).check()
    press(page, CLEO, role="link")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    settled(page)
    assert list(faults_of(page)) == []
    for width in (780, 980, 1100, 1210):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_it_works_without_scripts(new_night, open_page):
    night = new_night(6)
    page = open_table(night, open_page, java_script_enabled=False)
    page.get_by_label("Search the players").fill("ar")
    page.get_by_role("button", name="Find").click()
    expect(names(page)).to_have_text([CLEO, FINN])
    page.get_by_role("link", name="Name", exact=True).click()
    expect(names(page)).to_have_text([FINN, CLEO])
    page.get_by_role("link", name=CLEO).click()
    page.get_by_label("Rating").fill("1500")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("cell", name="1500")).to_be_visible()

    for name in (FINN, CLEO):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_text("More…").click()
    page.get_by_role("button", name="Set the tag").click()
    page.get_by_label("Tag").fill("U12")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("cell", name="U12")).to_have_count(2)
    expect(names(page)).to_have_text([FINN, CLEO])


@pytest.mark.parametrize(("width", "height", "least"), [(1366, 650, 10), (360, 640, 3)])
def test_the_first_screen_of_a_rated_open_has_room_for_players(
    new_night, open_page, width, height, least
):
    rows = (f"{name},FM,2300,Leeds,ENG,1990,{4100 + n}" for n, name in enumerate(NAMES[:14]))
    headings = "Name,Title,Rating,Club,Federation,Born,FIDE ID"
    night = new_night("\n".join([headings, *rows]), later=True)
    size = {"width": width, "height": height}
    page = open_table(night, open_page, phone=width < 500, viewport=size)
    row = page.locator(".player-table tbody tr").nth(least - 1).bounding_box()
    assert row["y"] + row["height"] <= page.locator("#roll-bar").bounding_box()["y"]
