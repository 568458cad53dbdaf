"""The formats for a blitz night, from the first page to the podium."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_formats import enter_round, first_page, podium, press
from tests.night import NAMES, player_list

pytestmark = pytest.mark.slow


def test_an_arena_pairs_by_itself_and_tells_phones_and_the_projector(open_page):
    desk = first_page(open_page, player_list(5), "Arena")
    desk.get_by_label("Pair by itself").check()
    expect(desk.locator("#advice")).to_have_text("5 players")
    press(desk, "Create and start")
    home = desk.url.removesuffix("manage/")
    phone, screen = open_page(f"{home}players/", phone=True), open_page(f"{home}screen/")
    phone.get_by_role("button", name=f"Pick {NAMES[4]}").click()
    expect(phone.locator(".answer")).to_contain_text("You are waiting for an opponent")
    expect(screen.locator("li", has_text=NAMES[4])).to_contain_text("Waiting")

    # The second half of a double tap must not end the board's next game.
    button = desk.locator("#tables form.game").first.get_by_role("button", name="1–0", exact=True)
    box = button.bounding_box()
    button.click()
    desk.wait_for_function(f"() => tables.firstElementChild.textContent.includes('{NAMES[4]}')")
    desk.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(phone.locator(".answer")).to_contain_text(NAMES[0])
    expect(screen.locator("li:has(.note)")).to_have_text(f"{NAMES[1]}Waiting")
    expect(desk.locator("#tables .playing")).to_have_count(2)

    desk.get_by_role("button", name="Undo").click()
    expect(desk.locator("#waiting .name")).to_have_text([NAMES[4]])
    expect(phone.locator(".answer")).to_contain_text("You are waiting for an opponent")
    press(desk, "Stop pairing now")
    enter_round(desk)
    assert podium(desk)[:2] == [NAMES[0], NAMES[2]]


def test_a_double_round_swiss_of_five(open_page):
    desk = first_page(open_page, player_list(5), "Double-round Swiss")
    expect(desk.locator("#advice")).to_contain_text("3 rounds · 12 games")
    press(desk, "Create and pair")
    for number in (1, 2, 3):
        if number > 1:
            press(desk, f"Pair round {number}")
        press(desk, f"Publish round {number}")
        games = desk.locator(".match").first.locator(".taps").all()
        first, second = (game.bounding_box() for game in games)
        assert first["y"] == second["y"] and first["x"] + first["width"] < second["x"]
        enter_round(desk)
    assert podium(desk)[0] == NAMES[0]
    expect(desk.locator(".podium li").first).to_contain_text("6 points")
