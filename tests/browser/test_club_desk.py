"""Making a club, and its nights from the desk, with the clicks counted."""

import re

import pytest
from playwright.sync_api import expect

from tests.clubs.secretary import Secretary
from tests.night import NAMES, player_list

pytestmark = pytest.mark.slow
MOST_CLICKS = 3


def test_from_the_first_page_round_1_is_three_clicks_beyond_the_ticks(open_page):
    desk, clicks = open_page("/", phone=True), []
    desk.context.expose_function("counted", lambda: clicks.append(1))
    desk.context.add_init_script(
        "addEventListener('click', (e) => e.target.closest('.who-is-here') || counted(), true)"
    )
    desk.get_by_role("link", name="New club").click()
    desk.get_by_label("Club name").fill("Riverside")
    desk.get_by_label("Members", exact=True).fill(player_list(12))
    expect(desk.get_by_text("12 players, as read")).to_be_visible()
    desk.get_by_role("button", name="Create the club").click()
    expect(desk.get_by_role("heading", name="Who is here?")).to_be_visible()
    phone = open_page(desk.url.removesuffix("manage/"), phone=True)
    desk.get_by_role("button", name="All", exact=True).click()
    desk.get_by_label(NAMES[0]).uncheck()
    desk.get_by_label("Guests").fill("Zed Visitor")
    desk.get_by_role("link", name="Members").click()
    desk.get_by_role("link", name="Tonight").click()
    expect(desk.locator("#count")).to_have_text("12")
    desk.get_by_label("Minutes each").first.fill("7")
    desk.get_by_role("button", name="Pair round 1").click()
    desk.get_by_role("button", name="Publish round 1").click()
    expect(desk.locator("form.game").get_by_text("Zed Visitor", exact=True)).to_be_visible()

    desk.goto("/")
    clicks.clear()
    desk.locator("#own").get_by_role("link", name="Riverside").click()
    expect(desk.locator("#count")).to_have_text("0")
    for name in NAMES[:4]:
        desk.get_by_label(name).check()
    desk.get_by_role("button", name="Pair round 1").click()
    desk.get_by_role("button", name="Publish round 1").click()
    expect(desk.locator("form.game")).to_have_count(2)
    assert 0 < len(clicks) <= MOST_CLICKS
    expect(desk.get_by_role("banner")).to_contain_text("7+0")
    expect(phone.get_by_text("Round 1: pairings are out")).to_have_count(2)


def test_the_button_and_the_default_name_follow_the_chosen_format(open_page):
    club = Secretary.create(4)
    club.play(rounds=1, stage={"system": "round-robin"}, names=NAMES[:2])
    desk = open_page(club.link)
    button, name = desk.locator("#pair"), desk.locator("[name=night-name]")
    desk.get_by_label("Something else").check()
    desk.get_by_text("All formats").click()
    for radio, says, named in (
        ("[name=system][value=arena]", "Start", "Club night"),
        ("[name=system][value=keizer]", "Pair round 1", "Ladder from"),
        ("[name=what][data-button]", "Pair round 1", "Club night"),
    ):
        desk.locator(radio).check()
        expect(button).to_have_text(says)
        expect(name).to_have_attribute("placeholder", re.compile(f"^{named}"))
