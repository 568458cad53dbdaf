"""The formats for a blitz night, from the first page to the podium."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_formats import enter_round, first_page, podium, press
from tests.night import NAMES, player_list

pytestmark = pytest.mark.slow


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
