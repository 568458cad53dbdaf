"""A school day and an afternoon of quads, with the clicks counted."""

import pytest
from playwright.sync_api import expect

from tests.festivals.day import SCHOOL
from tests.night import NAMES, player_list

pytestmark = pytest.mark.slow
MOST_CLICKS = 6


@pytest.fixture
def desk(open_page):
    """The first page, in a browser that counts its clicks in `desk.clicks`."""
    page = open_page("/")
    page.clicks = []
    page.context.expose_function("counted", lambda: page.clicks.append(1))
    page.context.add_init_script("addEventListener('mousedown', () => counted(), true)")
    page.reload()
    return page


def test_a_school_day(desk, open_page):
    desk.get_by_label("Players", exact=True).click()
    desk.keyboard.insert_text(SCHOOL)
    desk.get_by_role("button", name="Make an event in sections").click()
    expect(desk.locator(".planned li")).to_have_text(["4 players", "5 players", "4 players"])
    desk.get_by_role("button", name="Create and pair round 1").click()
    desk.get_by_role("button", name="Publish all").click()
    expect(desk.get_by_text("Published: U8, U10, U12.")).to_be_visible()
    assert 0 < len(desk.clicks) <= MOST_CLICKS
    sections = desk.locator(".section-rows > li > a:first-child").all()
    for section, first in zip(sections, "135", strict=True):
        phone = open_page(section.get_attribute("href").removesuffix("manage/"), phone=True)
        expect(phone.locator("#tables .board").first).to_have_text(first)

    desk.get_by_role("link", name="Enter results").click()
    desk.get_by_label("Find a name or a board number").fill("5")
    expect(desk.locator("form.game:visible")).to_have_count(1)
    desk.keyboard.press("Enter")
    desk.keyboard.press("1")
    expect(phone.locator("#tables").get_by_text("1–0")).to_be_visible()
    desk.get_by_role("button", name="Undo board 5").click()
    expect(desk.locator("#bar")).to_contain_text("6 still playing")
    desk.get_by_label("Find a name or a board number").fill("")
    desk.keyboard.press("Enter")
    for key in "150101":
        desk.keyboard.press(key)
    desk.get_by_role("button", name="To the sections").click()
    expect(desk.locator("#all")).to_contain_text("All results are in.")

    desk.get_by_role("link", name="Players", exact=True).click()
    desk.get_by_role("link", name="Move: Ana Ruiz").click()
    desk.get_by_role("button", name="To U10").click()
    expect(desk.get_by_text("Ana Ruiz moves from U8 to U10.")).to_be_visible()
    desk.get_by_role("link", name="Roll call").click()
    desk.get_by_role("button", name="Mei Lin").click()
    expect(desk.locator("#roll-bar")).to_contain_text("12 of 13 here")
    desk.get_by_role("link", name="To the sections").click()
    desk.get_by_role("button", name="Pair all").click()
    desk.get_by_role("button", name="Publish all").click()
    expect(phone.get_by_role("heading", name="Round 2")).to_be_visible()


def test_a_school_event_is_divided_by_age(desk, open_page):
    ages = zip(NAMES, [7, 8, 8, 7, 9, 10, 10, 9], ["Oak", "Elm"] * 4, strict=False)
    desk.get_by_label("School event").click()
    desk.get_by_label("Players", exact=True).click()
    desk.keyboard.insert_text(
        "\n".join(["Name,Age,School", *("{},{},{}".format(*a) for a in ages)])
    )
    desk.get_by_role("button", name="Divide into sections").click()
    expect(desk.locator(".planned li b")).to_have_text(["4", "4"])
    expect(desk.locator("#picked")).to_contain_text("schoolmates apart for 2 rounds")
    desk.get_by_role("button", name="Create and pair round 1").click()
    desk.get_by_role("button", name="Publish all").click()
    expect(desk.get_by_text("Published: U8, U10.")).to_be_visible()
    assert 0 < len(desk.clicks) <= MOST_CLICKS
    section = desk.locator(".section-rows > li > a:first-child").first.get_attribute("href")
    phone = open_page(section.removesuffix("manage/"), phone=True)
    expect(phone.locator("#tables")).to_contain_text("Ana R.")


def test_quads_for_22(desk):
    desk.get_by_role("link", name="New event in sections").click()
    desk.get_by_label("Players", exact=True).click()
    desk.keyboard.insert_text(player_list(22))
    desk.get_by_label("Into quads").click()
    expect(desk.locator(".planned li b")).to_have_text(["4", "4", "4", "4", "6"])
    desk.get_by_role("button", name="Create and pair round 1").click()
    desk.get_by_role("button", name="Publish all drafts (1)").click()
    expect(desk.locator("#all")).to_contain_text("11 still playing")
    assert 0 < len(desk.clicks) <= MOST_CLICKS

    desk.get_by_role("link", name="Enter results").click()
    expect(desk.locator("form.game .board")).to_have_text([str(n) for n in range(1, 12)])
    expect(desk.locator("form.game").first).to_be_focused()
    for key in "1" * 11:
        desk.keyboard.press(key)
    expect(desk.locator("#bar")).to_contain_text("All results are in.")
    desk.reload()
    expect(desk.locator(".section-head").first).to_have_text("Quad 1 · Round 1")
    desk.locator("#other-rounds > summary").click()
    desk.get_by_role("link", name="2", exact=True).click()
    expect(desk.locator(".section-head").first).to_have_text("Quad 1 · Round 2")
