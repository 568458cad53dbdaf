"""Several weeks of a club, with other people each week, as its organiser and a member see them."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_club_hall import cards, pick
from tests.browser.test_formats import enter_round, press
from tests.clubs.days import set_day
from tests.night import NAMES, player_list

pytestmark = pytest.mark.slow

FIRST_NIGHT = date.today()
MEMBER, GUEST = NAMES[1], "Quinn Adler"
# Counted by the browser. A click on a label reaches its box as a second one.
_COUNT_CLICKS = """addEventListener("click", ({ target, isTrusted }) => {
  const isTick = target.closest("label")?.querySelector("[name=here]");
  if (isTrusted && !isTick) sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


def new_club(open_page):
    desk = open_page("/")
    desk.context.add_init_script(_COUNT_CLICKS)
    desk.get_by_role("link", name="New club").click()
    desk.get_by_label("Club name").fill("Riverside")
    desk.locator("textarea[name=players]").fill(player_list(8))
    press(desk, "Create the club")
    return desk, desk.url.partition("manage/")[0]


def open_desk(desk, home, here):
    desk.goto(f"{home}manage/")
    desk.evaluate("sessionStorage.clicks = 0")
    for name in here:
        desk.get_by_role("checkbox", name=name).check()


def publish(desk, number):
    """Returns the clicks since the club's desk was opened, other than the ticks."""
    press(desk, f"Pair round {number}")
    press(desk, f"Publish round {number}")
    return desk.evaluate("Number(sessionStorage.clicks)")


def seated(desk):
    return sorted(desk.locator("form.game .name").all_text_contents())


def test_three_swiss_nights_each_reach_a_phone_that_picked_once(open_page, monkeypatch):
    desk, home = new_club(open_page)
    phone = open_page(home, phone=True)
    pick(phone, MEMBER)
    weeks = [NAMES[:6], NAMES[2:8], [*NAMES[:3], *NAMES[5:7]]]
    for week, here in enumerate(weeks):
        set_day(monkeypatch, FIRST_NIGHT + timedelta(weeks=week))
        phone.goto(home)
        expect(phone.locator("#my-members")).to_contain_text(MEMBER)
        expect(phone.locator("#now")).to_have_count(0)
        open_desk(desk, home, here)
        guests = [GUEST] if len(here) % 2 else []
        desk.locator("textarea[name=players]").fill("\n".join(f"{g} 1500" for g in guests))
        assert publish(desk, 1) == 2
        assert seated(desk) == sorted([*here, *guests])
        expect(phone.locator("#now")).to_contain_text("Round 1: pairings are out")
        if MEMBER in here:
            game = desk.locator("form.game", has_text=MEMBER)
            [opponent] = set(game.locator(".name").all_text_contents()) - {MEMBER}
            expect(cards(phone).locator(".against")).to_contain_text(opponent)
        else:
            expect(cards(phone)).to_have_count(0)
        for number in (2, 3):
            enter_round(desk)
            publish(desk, number)
        enter_round(desk)
        press(desk, "Finish the tournament")
        expect(phone.locator("#now")).to_contain_text("Finished")
    expect(phone.locator("#latest li")).to_have_count(2)
    phone.locator("#my-members").get_by_role("link", name=MEMBER).click()
    expect(phone.locator("#rating")).to_contain_text("6 games")
    expect(phone.locator("[id^=in-]")).to_have_count(2)
    expect(phone.get_by_role("img", name="in 6 rated games")).to_be_visible()
    assert phone.context.cookies() == []


def test_a_ladder_goes_on_for_three_weeks_while_a_member_says_not_coming(open_page, monkeypatch):
    desk, home = new_club(open_page)
    phone = open_page(home, phone=True)
    pick(phone, MEMBER)
    open_desk(desk, home, NAMES[:4])
    desk.get_by_text("All formats").click()
    desk.get_by_role("radio", name="Keizer").check()
    expect(desk.locator("#picked")).to_contain_text("Keizer")
    name = desk.get_by_label("Tournament name").get_attribute("placeholder")
    assert publish(desk, 1) == 4
    assert name.startswith("Ladder from")
    expect(desk.locator("h1")).to_have_text(name)
    expect(cards(phone)).to_contain_text("Round 1")
    enter_round(desk)

    set_day(monkeypatch, FIRST_NIGHT + timedelta(weeks=1))
    phone.goto(home)
    expect(phone.locator("#under-way li")).to_have_count(1)
    phone.get_by_role("link", name="Not coming?").click()
    press(phone, "Tell the organiser")
    phone.get_by_role("link", name="Riverside").click()
    here = [NAMES[0], *NAMES[3:6]]
    open_desk(desk, home, here)
    press(desk, "Accept")
    assert publish(desk, 2) == 3
    assert seated(desk) == sorted(here)
    expect(cards(phone)).to_contain_text("Absent with notice")
    enter_round(desk)

    set_day(monkeypatch, FIRST_NIGHT + timedelta(weeks=2))
    open_desk(desk, home, NAMES[1:7])
    assert publish(desk, 3) == 2
    assert seated(desk) == sorted(NAMES[1:7])
    expect(cards(phone).locator(".answer-round")).to_contain_text("Round 3")
    expect(cards(phone).locator(".against")).to_be_visible()
