"""Several weeks of a Keizer, with other players each week."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_formats import enter_round, first_page, press
from tests.night import NAMES, player_list

pytestmark = pytest.mark.slow


def test_three_weeks_with_an_absentee_a_message_from_a_phone_and_a_newcomer(open_page):
    desk = first_page(open_page, player_list(6), "Keizer")
    expect(desk.locator("#advice")).to_contain_text("any number of rounds")
    press(desk, "Create and pair")
    press(desk, "Publish round 1")
    enter_round(desk)
    home = desk.url.partition("manage/")[0]

    phone = open_page(f"{home}players/", phone=True)
    phone.get_by_role("link", name=NAMES[1]).click()
    phone.get_by_role("link", name="Not coming?").click()
    press(phone, "Tell the organiser")
    expect(phone.get_by_role("heading", name="The organiser has your message")).to_be_visible()
    expect(desk.locator("#absences-waiting")).to_be_visible()

    desk.get_by_role("link", name="Roll call for round 2").click()
    press(desk, "Accept")
    desk.get_by_role("button", name=NAMES[4]).click()
    expect(desk.locator("#roll-bar")).to_contain_text("5 of 6 here")
    press(desk, "Pair round 2")
    press(desk, "Publish round 2")
    expect(desk.locator(".bye")).to_contain_text(f"Absent with notice {NAMES[1]}")
    expect(desk.locator(".match")).to_have_count(2)
    enter_round(desk)

    desk.goto(f"{home}manage/players/")
    desk.locator("textarea[name=players]").fill("Quinn Adler 2000")
    press(desk, "Add")
    desk.get_by_role("link", name="Roll call", exact=True).click()
    press(desk, "Pair round 3")
    press(desk, "Publish round 3")
    expect(desk.locator("#tables")).to_contain_text("Quinn Adler")
    enter_round(desk)

    phone.goto(f"{home}standings/")
    score = phone.locator(".standings tr", has_text=NAMES[1]).locator(".points a")
    shown = score.text_content()
    score.click()
    expect(phone.locator("#working tbody")).to_contain_text("Absent with notice")
    expect(phone.locator("#working tfoot td")).to_have_text(shown)

    desk.get_by_text("More options").click()
    press(desk, "Finish the season")
    expect(desk.locator(".podium b").first).to_have_text(NAMES[0])
