"""Every format other than the Swiss, played from the first page to the podium."""

import pytest
from playwright.sync_api import expect

from tests.night import NAMES, player_list
from tests.tournaments.formats.test_teams import team_list

pytestmark = pytest.mark.slow


def first_page(open_page, players, system):
    desk = open_page("/")
    desk.get_by_label("Players", exact=True).fill(players)
    desk.get_by_text("All formats").click()
    desk.get_by_role("radio", name=system).check()
    return desk


def press(desk, name):
    with desk.expect_navigation():
        desk.get_by_role("button", name=name).click()


def enter_round(desk, key=None):
    """By keyboard. Unless a `key` is given, the higher rated player wins."""
    rows = desk.locator("form.game.playing")
    expect(rows.first).to_be_focused()
    ratings = rows.evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.seat')]"
        ".map(seat => seat.textContent.match(/\\d{4}/)[0]))"
    )
    for white, black in ratings:
        desk.keyboard.press(key or ("1" if white > black else "0"))
    expect(desk.locator("#bar")).to_contain_text("All results are in")


def podium(desk):
    press(desk, "Finish the tournament")
    return desk.locator(".podium b").all_text_contents()


def test_a_double_round_robin_of_seven(open_page):
    desk = first_page(open_page, player_list(7), "Round robin")
    desk.get_by_label("Cycles", exact=True).fill("2")
    expect(desk.locator("#advice")).to_contain_text("14 rounds · 42 games")
    press(desk, "Create and pair")
    press(desk, "Draw cycle 2")
    rests = []
    for number in range(1, 15):
        if number > 1:
            desk.get_by_role("link", name=f"Go to round {number}").click()
        expect(desk.get_by_role("heading", name=f"Round {number}, cycle")).to_be_visible()
        rests.append(desk.locator(".bye .name").text_content())
        enter_round(desk)
    assert sorted(rests) == sorted(NAMES[:7] * 2)
    assert podium(desk) == list(NAMES[:3])
    expect(desk.locator(".podium li").first).to_contain_text("12 points")


@pytest.mark.parametrize(
    ("system", "games"), [("Seeded knockout", [1, 4, 2, 1]), ("Random knockout", [4, 2, 1, 1])]
)
def test_a_knockout_of_nine(open_page, system, games):
    desk = first_page(open_page, player_list(9), system)
    press(desk, "Create and pair")
    for number, count in enumerate(games, 1):
        press(desk, "Publish")
        expect(desk.locator("form.game")).to_have_count(count)
        if number < len(games):
            enter_round(desk)
            press(desk, "Next:")
    desk.keyboard.press("5")
    expect(desk.get_by_text("Level: nobody goes through yet.")).to_be_visible()
    with desk.expect_navigation():
        desk.locator("form", has_text="Armageddon won by").get_by_text(NAMES[0]).click()
    assert podium(desk)[0] == NAMES[0]


def test_a_league_of_five_teams_on_four_boards(open_page):
    desk = first_page(open_page, team_list(5, 5), "Round robin")
    desk.get_by_text("Teams", exact=True).click()
    desk.get_by_label("Who plays").select_option("4")
    expect(desk.locator("#advice")).to_contain_text("5 teams · 5 rounds · 40 games")
    press(desk, "Create and pair")
    desk.get_by_role("link", name="Line-ups").first.click()
    desk.get_by_role("group", name="Tigers").get_by_label("Board 1.4").select_option("Tiger Ex")
    press(desk, "Save the line-ups")
    expect(desk.locator("form.game").nth(3)).to_contain_text("Tiger Ex")
    for _round in range(5):
        desk.get_by_role("link", name="Rounds", exact=True).click()
        expect(desk.locator("form.game")).to_have_count(8)
        enter_round(desk)
    assert podium(desk) == ["Lions", "Tigers", "Bears"]
    expect(desk.locator(".podium li").first).to_contain_text("8 points")


def test_two_groups_of_four_then_semi_finals_and_a_final(open_page):
    desk = first_page(open_page, player_list(8), "Round robin")
    desk.get_by_text("Groups and playoff").click()
    desk.get_by_label("Groups", exact=True).fill("2")
    desk.get_by_label("How many qualify").fill("2")
    press(desk, "Create and pair")
    for _round in range(3):
        desk.get_by_role("link", name="Rounds", exact=True).click()
        enter_round(desk)
    press(desk, "Start the playoff")
    press(desk, "Publish: Semi-finals")
    assert sorted(desk.locator("#tables .name").all_text_contents()) == sorted(NAMES[:4])
    enter_round(desk)
    press(desk, "Next: Final")
    press(desk, "Publish: Final")
    enter_round(desk)
    assert podium(desk)[:2] == list(NAMES[:2])
