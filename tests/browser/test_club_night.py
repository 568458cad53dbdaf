"""A whole evening, as the organiser and a player see it."""

import pytest
from playwright.sync_api import expect

from tests.night import NAMES, player_list


@pytest.mark.slow
def test_eleven_players_play_four_rounds_while_a_phone_follows(open_page):
    desk = open_page("/")
    desk.get_by_label("Tournament name").fill("Tuesday Rapid")
    desk.get_by_label("Players", exact=True).click()  # click 1
    desk.keyboard.insert_text(player_list(11))
    expect(desk.get_by_label("Rounds", exact=True)).to_have_value("4")
    desk.get_by_role("button", name="Create and pair round 1").click()  # click 2
    expect(desk.get_by_text("Only you can see this draft.")).to_be_visible()

    phone = open_page(desk.url.removesuffix("manage/"), phone=True)
    expect(phone.get_by_text("No pairings yet")).to_be_visible()
    byes = []
    for number in range(1, 5):
        desk.get_by_role("button", name=f"Publish round {number}").click()  # click 3
        expect(phone.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        expect(desk.locator("form.game")).to_have_count(5)
        seated = desk.locator("#tables .name").all_text_contents()
        assert sorted(seated) == sorted(NAMES[:11])
        assert phone.locator("#tables .name").all_text_contents() == seated
        byes.append(seated[-1])

        expect(desk.locator("form.game").first).to_be_focused()
        for key in "15010":
            desk.keyboard.press(key)
        # Straight away: the button waits for the results that are still on their way.
        step = f"Pair round {number + 1}" if number < 4 else "Finish the tournament"
        desk.get_by_role("button", name=step).click()

    expect(desk.get_by_role("heading", name="Final result")).to_be_visible()
    assert len(set(byes)) == 4
    winner = desk.locator(".podium b").first.text_content()
    expect(phone.locator(".podium b").first).to_have_text(winner)
    expect(phone.locator(".outcome")).to_have_text(["1–0", "½–½", "0–1", "1–0", "0–1"])
    assert phone.context.cookies() == []


def test_the_form_suggests_rounds_and_a_category_until_the_organiser_chooses(open_page):
    page = open_page("/")
    players, rounds = (
        page.get_by_label("Players", exact=True),
        page.get_by_label("Rounds", exact=True),
    )
    players.fill(player_list(8))
    expect(rounds).to_have_value("3")
    players.fill(player_list(9))
    expect(rounds).to_have_value("4")
    rounds.fill("5")
    players.fill(player_list(4))
    page.get_by_label("Minutes each").fill("10")
    page.get_by_label("Increment, seconds").fill("5")
    expect(page.locator("#advice")).to_contain_text("4 players · 5 rounds · 10 games · Rapid")
    expect(page.locator("#advice")).to_contain_text("more rounds (5) than opponents (3)")
    expect(rounds).to_have_value("5")


def test_a_phone_keeps_its_search_and_its_place_through_an_update(new_night, open_page):
    night = new_night(80)
    sheet = night.start_round()
    phone = open_page(night.url, phone=True)
    search = phone.get_by_role("searchbox")
    for typed, found in (("nunez", "Hugo Núñez"), ("lukasz", "Łukasz"), ("Łuk", "Łukasz")):
        search.fill(typed)
        expect(phone.locator(".match:visible")).to_have_count(1)
        expect(phone.locator(".match:visible")).to_contain_text(found)
    search.fill("player")
    phone.evaluate("scrollTo(0, 900)")

    night.enter(sheet.boards[20], "==")

    expect(phone.locator(".match").nth(20)).to_contain_text("½–½")
    expect(search).to_have_value("player")
    expect(search).to_be_focused()
    assert phone.evaluate("scrollY") == 900
