"""The first page: what is in view without scrolling, and the clicks to round 1."""

import pytest
from playwright.sync_api import expect

from tests.night import player_list
from tests.tournaments.formats.test_teams import team_list
from tournaments.models import Stage

pytestmark = pytest.mark.slow

SCREENS = pytest.mark.parametrize("size", [(1366, 650), (360, 640)], ids=["laptop", "phone"])
_COUNT_CLICKS = """addEventListener("mousedown", () => {
  sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""
_IS_UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def screen(open_page, size, path="/"):
    return open_page(path, phone=size[0] < 400, viewport={"width": size[0], "height": size[1]})


def assert_in_view(element):
    expect(element).to_be_in_viewport(ratio=0.99)
    assert element.evaluate(_IS_UNCOVERED)


@SCREENS
def test_a_newcomer_has_round_1_on_phones_in_three_clicks_without_scrolling(open_page, size):
    desk = screen(open_page, size)
    desk.context.add_init_script(_COUNT_CLICKS)
    desk.reload()
    players = desk.get_by_label("Players", exact=True)
    create = desk.get_by_role("button", name="Create and pair round 1")
    for element in (desk.get_by_label("Cup"), desk.get_by_text("All formats"), players, create):
        assert_in_view(element)
    assert desk.evaluate("scrollY") == 0
    expect(desk.locator("[name=system]:visible")).to_have_count(0)

    players.click()
    desk.keyboard.insert_text(player_list(30))
    expect(desk.locator("#advice")).to_contain_text("30 players")
    assert_in_view(create)
    create.click()
    with desk.expect_response("**/publish/"):
        desk.get_by_role("button", name="Publish round 1").click()
    phone = open_page(desk.url.partition("manage/")[0], phone=True)
    expect(phone.get_by_role("heading", name="Round 1")).to_be_visible()
    desk.wait_for_function("() => sessionStorage.clicks === '3'")


@SCREENS
def test_someone_who_comes_back_sees_what_is_under_way_first(open_page, new_night, size):
    past, live = new_night(2, name="Last week").play(1), new_night(8, name="Tonight")
    past.post("finish/")
    live.start_round()
    desk = screen(open_page, size, past.link)
    desk.goto(live.link)
    desk.goto("/")
    tonight = desk.locator("#under-way .card")
    expect(tonight).to_have_text("Tonight Round 1 · 4 still playing Enter results")
    assert_in_view(tonight)
    assert_in_view(desk.get_by_role("link", name="Last week"))
    assert desk.evaluate("scrollY") == 0

    desk.get_by_role("link", name="New tournament").click()
    desk.get_by_label("Players", exact=True).fill(player_list(6))
    expect(desk.locator("#advice")).to_contain_text("6 players")
    assert_in_view(desk.get_by_role("button", name="Create and pair round 1"))
    tonight.click()
    expect(desk.locator("form.game")).to_have_count(4)


def test_the_line_and_the_settings_follow_the_occasion_but_a_choice_stays(open_page):
    desk = open_page("/")
    picked, rounds = desk.locator("#picked"), desk.get_by_label("Rounds", exact=True)
    desk.get_by_label("Players", exact=True).fill(team_list(4, 3))
    desk.get_by_label("League").check()
    expect(picked).to_have_text("Round robin · teams on 3 boards")
    expect(desk.get_by_label("Cycles", exact=True)).to_be_visible()
    expect(rounds).to_be_hidden()

    desk.get_by_label("Players", exact=True).fill(player_list(12))
    desk.get_by_text("All formats").click()
    desk.get_by_role("radio", name="Monrad Swiss").check()
    desk.get_by_label("Rated open").check()
    expect(picked).to_have_text("Monrad Swiss · rating changes shown")
    expect(rounds).to_be_visible()
    desk.get_by_role("button", name="Create and pair round 1").click()
    desk.wait_for_url("**/manage/**")
    stage = Stage.objects.get()
    assert (stage.system, stage.shows_rating_changes) == ("monrad", True)


def test_a_cup_is_made_without_javascript(open_page):
    desk = open_page("/", java_script_enabled=False)
    desk.get_by_label("Cup").check()
    expect(desk.get_by_text("A seeded knockout.")).to_be_visible()
    expect(desk.locator("#picked")).to_be_hidden()
    desk.get_by_label("Players", exact=True).fill(player_list(8))
    desk.get_by_role("button", name="Create and pair round 1").click()
    expect(desk.get_by_role("button", name="Publish: Quarter-finals")).to_be_visible()
