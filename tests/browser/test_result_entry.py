"""Results on poor Wi-Fi, and from two desks at once."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def night(new_night):
    night = new_night(8)
    night.start_round()
    return night


def results(night):
    return [board.game.result for board in night.event.current.boards]


def tap(page, board, label):
    page.locator("form.game").nth(board - 1).get_by_role("button", name=label).click()


def touch(button):
    """Where it is on the screen: Playwright's own tap would first scroll a sticky bar's page."""
    box = button.bounding_box()
    button.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_tap_saves_and_moves_the_focus_to_the_next_open_board(night, open_page):
    night.enter(night.event.current.boards[1], "10")
    desk = open_page(night.link, phone=True)
    tap(desk, 1, "½–½")
    expect(desk.locator("#bar")).to_contain_text("2 still playing")
    expect(desk.locator("form.game").nth(2)).to_be_focused()

    desk.locator("form.game").nth(2).get_by_label("Forfeits and more").click()
    tap(desk, 3, "Black wins by forfeit")
    expect(desk.locator("#bar")).to_contain_text("1 still playing")
    assert results(night) == ["==", "10", "-+", "??"]

    desk.get_by_label("Still playing").check()
    expect(desk.locator("form.game:visible")).to_have_count(1)
    expect(desk.locator("form.game:visible .board")).to_have_text("4")


def test_a_result_that_did_not_arrive_is_loud_and_survives_a_reload(night, open_page):
    desk = open_page(night.link)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.route("**/result/", lambda route: route.abort())
    tap(desk, 2, "1–0")
    tap(desk, 2, "0–1")
    for _ in range(2):
        expect(desk.locator("#unsaved")).to_be_visible()
        expect(desk.locator("#unsaved")).to_contain_text("Board 2: Finn Larsen – Ben Okafor: 0–1")
        expect(desk.locator("form.game").nth(1)).to_have_class(re.compile("unsaved"))
        desk.reload()
    assert results(night) == ["??"] * 4

    desk.unroute("**/result/")

    expect(desk.locator(".sending")).to_have_count(0)
    expect(desk.locator("#unsaved")).to_be_hidden()
    assert results(night) == ["??", "01", "??", "??"]


def test_a_server_error_counts_as_unsaved(night, open_page):
    desk = open_page(night.link)
    desk.route("**/result/", lambda route: route.fulfill(status=503, body="<h1>Disk full</h1>"))
    tap(desk, 1, "1–0")
    expect(desk.locator("#unsaved")).to_be_visible()
    expect(desk.get_by_text("Disk full")).to_have_count(0)


def test_the_second_of_two_different_results_sees_both_and_chooses(night, open_page):
    desk = open_page(night.link)
    desk.route(re.compile("have="), lambda route: route.fulfill(status=204))
    night.enter(night.event.current.boards[0], "10")

    tap(desk, 1, "0–1")

    expect(desk.get_by_role("link", name="Keep 1–0")).to_be_visible()
    expect(desk.locator(".question")).to_contain_text("(Organiser, ")
    assert results(night)[0] == "10"
    desk.get_by_role("button", name="Change it to 0–1").click()
    expect(desk.locator(".sending, .question")).to_have_count(0)
    assert results(night)[0] == "01"


def test_a_correction_is_asked_about_once_and_can_be_dropped(night, open_page):
    night.play().start_round()
    desk = open_page(night.link)
    desk.goto(f"{night.url}manage/rounds/1/")
    desk.locator("form.game").first.focus()
    desk.keyboard.press("0")
    expect(desk.get_by_role("button", name="Change it to 0–1")).to_be_visible()
    desk.locator("form.game").first.press("5")
    expect(desk.get_by_role("button", name="Change it to ½–½")).to_be_visible()

    desk.get_by_role("link", name="Keep 1–0").click()

    expect(desk.locator(".question")).to_have_count(0)
    expect(desk.locator("form.game").first.locator("[aria-pressed=true]")).to_have_text("1–0")
    assert night.event.sheet(1).boards[0].game.result == "10"


def test_a_desk_sees_another_desks_result_without_losing_focus(night, open_page):
    desk = open_page(night.link)
    desk.keyboard.press("ArrowDown")
    night.enter(night.event.current.boards[1], "10")
    expect(desk.locator("#bar")).to_contain_text("3 still playing")
    expect(desk.locator("form.game").nth(1)).to_be_focused()


def test_results_can_be_entered_without_javascript(night, open_page):
    desk = open_page(night.link, java_script_enabled=False)
    tap(desk, 3, "0–1")
    expect(desk.locator("#bar")).to_contain_text("3 still playing")
    assert results(night) == ["??", "??", "01", "??"]


def test_a_result_is_undone_from_the_bar_and_nothing_on_the_page_moves(new_night, open_page):
    night = new_night(24)
    night.start_round()
    desk = open_page(night.link, phone=True)
    row, undo = desk.locator("form.game").nth(5), desk.get_by_role("button", name="Undo board 6")
    row.evaluate("row => row.scrollIntoView({block: 'center'})")
    before = row.bounding_box(), desk.locator("#bar").bounding_box()

    tap(desk, 6, "1–0")
    expect(undo).to_be_enabled()
    assert (row.bounding_box(), desk.locator("#bar").bounding_box()) == before

    desk.route("**/undo/", lambda route: route.abort(), times=1)
    touch(undo)
    desk.get_by_role("button", name="Understood").tap()
    assert results(night)[5] == "10"

    touch(undo)
    expect(row.locator("[aria-pressed=true]")).to_have_count(0)
    expect(undo).to_have_count(0)
    assert (row.bounding_box(), desk.locator("#bar").bounding_box()) == before
    assert results(night) == ["??"] * 12
