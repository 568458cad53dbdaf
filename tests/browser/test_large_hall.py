"""What keeps a large hall's traffic low, as a phone sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_hall import poll
from tests.night import name_of

pytestmark = pytest.mark.slow


def names(night):
    return [line.competitor.name for line in night.event.phase.groups[0].lines]


def test_the_new_board_is_shown_before_the_card_comes_and_announced_once(new_night, open_page):
    night = new_night(6)
    night.start_round()
    phone = open_page(f"{night.url}players/", phone=True)
    phone.get_by_role("button", name="Pick Ana Ruiz").click()
    ana = phone.get_by_role("region", name="Ana Ruiz")
    expect(phone.locator("#round-head")).to_be_visible()
    expect(ana).to_contain_text("Round 1")
    phone.route("**/now/", lambda route: route.abort())
    night.finish_round()
    side = night.start_round().places[night.competitor("Ana Ruiz").id]
    poll(phone)
    seat = f"Round 2 Board 1 Colour {side.colour.name.title()} Opponent {side.opponent.competitor}"
    expect(ana.locator(".answer")).to_have_text(seat)
    expect(phone.locator("#said")).to_contain_text(f"Ana Ruiz New: {seat}")

    phone.unroute("**/now/")
    expect(ana.locator(".score-line")).to_contain_text("1 point")
    expect(ana.locator(".answer")).to_contain_text(seat)
    expect(ana.locator(".fresh")).to_have_text("New")


def test_long_standings_get_the_rows_in_view_and_the_rest_when_wanted(new_night, open_page):
    night = new_night(80)
    boards = night.start_round().boards
    phone = open_page(f"{night.url}standings/", phone=True)
    shown = phone.locator("#long-table th a")

    def result_reaches_the_top(board, result):
        night.enter(board, result)
        with phone.expect_response(lambda got: got.status == 200 and "rows=0" in got.url) as got:
            poll(phone)
        assert got.value.text().count('<th scope="row">') == 30
        expect(phone.locator("#long-table")).to_have_attribute("data-from", "0")
        assert shown.all_text_contents()[:30] == names(night)[:30]
        assert sorted(shown.all_text_contents()) == sorted(names(night))

    result_reaches_the_top(boards[-1], "==")
    with phone.expect_response(lambda got: got.status == 200 and "rows=" not in got.url):
        shown.last.scroll_into_view_if_needed()
    expect(phone.locator("#long-table[data-from]")).to_have_count(0)
    expect(shown).to_have_text(names(night))

    phone.evaluate("scrollTo(0, 0)")
    result_reaches_the_top(boards[-2], "10")
    with phone.expect_response(lambda got: got.status == 200 and "rows=" not in got.url):
        phone.locator("#find").fill(name_of(1))
    expect(shown).to_have_text(names(night))
    expect(phone.locator("#long-table th a:visible")).to_contain_text([name_of(1)])
