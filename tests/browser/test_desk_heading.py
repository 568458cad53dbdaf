"""What is at hand around the boards: printing, the QR code, other rounds and sections, "Why?"."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.festivals.day import Day

pytestmark = pytest.mark.slow

_WCAG = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"]}}


def test_the_qr_code_folds_away_after_a_result_and_stays_as_it_is_put(new_night, open_page):
    night = new_night(4)
    board = night.start_round().boards[0]
    page = open_page(night.link)
    code = page.get_by_role("link", name="Open their page")
    expect(code).to_be_in_viewport()

    night.enter(board, "10")
    page.reload()
    expect(code).to_be_hidden()

    page.get_by_text("QR code for the players").click()
    page.reload()
    expect(code).to_be_in_viewport()


@pytest.mark.parametrize("path", ["", "players/"])
def test_one_tap_brings_the_qr_code_back_on_a_phone(new_night, open_page, path):
    night = new_night(16).play(1)
    page = open_page(night.link, phone=True)
    page.goto(f"{night.url}manage/{path}")

    page.get_by_role("link", name="QR code", exact=True).tap()

    expect(page.get_by_role("link", name="Open their page")).to_be_in_viewport()


def test_why_is_in_the_menu_of_a_board_in_play_and_the_keys_go_on_working(new_night, open_page):
    night = new_night(4)
    night.start_round()
    page = open_page(night.link)

    page.get_by_label("Forfeits and more").nth(1).click()
    page.get_by_role("link", name="Why?").click()
    expect(page.locator(".match").nth(1)).to_contain_text("Why this pairing?")
    expect(page.get_by_role("button", name="Neither came")).to_have_count(0)
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".because")).to_have_count(0)

    page.keyboard.press("0")
    expect(page.locator("#bar")).to_contain_text("1 still playing")
    assert [board.game.result for board in night.event.current.boards] == ["??", "01"]


def test_every_menu_opens_within_a_phones_screen_and_leads_on(site, open_page):
    day = Day.create()
    day.play()
    day.start()
    page = open_page(day.link, phone=True)
    page.goto(f"{day.section('Open').url}manage/")

    for name in (
        "#print-menu",
        "#other-sections",
        "#add-latecomer",
        ".board-menu",
        "#other-rounds",
    ):
        menu = page.locator(name).first
        menu.locator("summary").first.tap()
        expect(menu.locator("> div")).to_be_in_viewport(ratio=0.99)
        found = Axe().run(page, context=f"{name}[open]", options=_WCAG).response["violations"]
        assert [violation["id"] for violation in found] == [], name
        page.keyboard.press("Escape")
        expect(menu.locator("> div")).to_be_hidden()

    page.locator("#other-rounds > summary").tap()
    page.get_by_role("link", name="Round 1").tap()
    expect(page.locator("#round h2")).to_have_text("Round 1")
    page.locator("#other-sections > summary").tap()
    page.get_by_role("link", name="Juniors").tap()
    expect(page.locator("h1")).to_have_text("Spring Open: Juniors")
