"""The desk's taps that stay on the page."""

import pytest
from django.test import Client
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def open_desk(night, open_page, path):
    page = open_page(night.link, phone=True)
    page.goto(f"{night.url}manage/{path}")
    return page


def test_the_roll_call_saves_each_tap_and_shows_one_that_did_not_arrive(new_night, open_page):
    night = new_night(6)
    page = open_desk(night, open_page, "roll-call/")
    page.get_by_role("searchbox").fill("okaf")
    page.get_by_role("button", name="Ben Okafor").tap()
    expect(page.locator("#roll-bar")).to_contain_text("5 of 6 here")
    expect(page.locator(".ticks li:visible")).to_have_count(1)
    assert not night.competitor("Ben Okafor").is_here

    page.context.set_offline(True)
    page.get_by_role("button", name="Ben Okafor").tap()
    expect(page.locator("#tap-failed p")).to_be_visible()
    expect(page.get_by_role("button", name="Ben Okafor", pressed=False)).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Ben Okafor").tap()
    expect(page.locator("#tap-failed p")).to_be_hidden()
    assert night.competitor("Ben Okafor").is_here

    page.get_by_role("link", name="Byes").tap()
    page.get_by_label("1 point").check()
    cell = page.get_by_role("group", name="Ana Ruiz").get_by_role("button").nth(1)
    cell.tap()
    expect(cell).to_have_text("round 2 1")
    cell.tap()
    expect(cell).to_have_attribute("aria-pressed", "false")


def test_a_swap_is_explained_and_the_answer_outlives_a_refresh(new_night, open_page):
    night = new_night(4)
    page = open_desk(night, open_page, "")
    page.get_by_role("link", name="Change by hand").tap()
    page.get_by_label("Ana Ruiz").check()
    expect(page.get_by_role("button", name="Swap")).to_be_disabled()
    page.get_by_label("Ben Okafor").check()
    page.get_by_role("button", name="Swap").tap()
    page.get_by_role("link", name="Done").tap()
    page.get_by_label("About this pairing").first.tap()
    page.get_by_role("link", name="Why?").tap()
    expect(page.get_by_text("The organiser chose this by hand.")).to_be_visible()

    night.publish()

    expect(page.locator("#bar")).to_contain_text("2 still playing")
    expect(page.get_by_text("The organiser chose this by hand.")).to_be_visible()
    assert night.pairs(1) == [(2, 3), (4, 1)]


def test_two_taps_in_a_draft_swap_two_players_or_move_the_bye(new_night, open_page):
    night = new_night(5)
    page = open_desk(night, open_page, "")
    boards = page.locator("#tables")

    boards.get_by_text("Ana Ruiz").tap()
    boards.get_by_text("Ben Okafor").tap()
    expect(page.locator("#messages")).to_contain_text("Ana Ruiz and Ben Okafor have changed places")
    boards.get_by_text("Elif Kaya").tap()
    boards.get_by_text("Dev Patel").tap()

    expect(page.locator(".bye")).to_contain_text("Dev Patel")
    assert night.pairs(1) == [(2, 3), (5, 1)]


def test_a_round_robin_stays_on_its_round_after_the_last_result(new_night, open_page):
    night = new_night(4, system="round-robin")
    page = open_desk(night, open_page, "")

    night.finish_round()

    expect(page.locator("#bar")).to_contain_text("All results are in")
    expect(page.locator("#round h2")).to_have_text("Round 1")
    page.get_by_role("link", name="Go to round 2").tap()
    expect(page.locator("#round h2")).to_have_text("Round 2")


def test_with_a_name_typed_no_button_but_add_invites_a_tap(new_night, open_page):
    page = open_desk(new_night(4), open_page, "players/")
    expect(page.get_by_role("link", name="Back to the round")).to_be_visible()
    expect(page.get_by_role("link", name="Ana Ruiz")).to_be_in_viewport()
    expect(page.get_by_label("Or upload a list")).to_be_hidden()

    page.get_by_label("Add players").fill("Mei Lin")

    expect(page.get_by_role("link", name="Back to the round")).to_be_hidden()


def test_the_forfeit_menu_names_who_is_missing_and_comes_into_view(new_night, open_page):
    night = new_night(8)
    night.start_round()
    page = open_desk(night, open_page, "")

    page.get_by_label("Forfeits and more").nth(2).tap()

    expect(page.get_by_role("button", name="Clear the result")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Gita Rao did not come").tap()
    expect(page.locator(".unusual")).to_have_text("1–0 forfeit")


def tap_names(page, *names):
    for name in names:
        page.locator("#tables").get_by_text(name, exact=True).tap()
    page.wait_for_timeout(450)  # the tray ignores a tap as it opens


def test_two_taps_add_a_latecomer_and_seat_them(new_night, open_page):
    night = new_night(5)
    night.start_round()
    page = open_desk(night, open_page, "")

    page.get_by_text("Add a latecomer").tap()
    page.keyboard.type("Zoe ")
    night.enter(night.event.current.boards[0], "10")
    expect(page.locator("#bar")).to_contain_text("1 still playing")
    page.keyboard.type("Quinn")
    page.get_by_role("button", name="Add, and pair with Elif Kaya").tap()

    expect(page.locator("#messages")).to_contain_text("Zoe Quinn now plays Elif Kaya")
    assert set(night.pairs(1)[2]) == {5, 6}


def test_in_a_published_round_two_names_wait_for_a_third_tap(new_night, open_page):
    night = new_night(6)
    night.start_round()
    page, before = open_desk(night, open_page, ""), night.pairs(1)

    tap_names(page, "Ana Ruiz", "Ben Okafor")
    night.enter(night.event.current.boards[2], "10")
    expect(page.locator("#bar")).to_contain_text("2 still playing")
    assert night.pairs(1) == before
    page.get_by_role("button", name="Swap them").tap()

    expect(page.locator("#messages")).to_contain_text("Ana Ruiz and Ben Okafor have changed places")
    assert night.pairs(1) == [(2, 4), (5, 1), (3, 6)]


def test_a_name_tapped_by_mistake_is_dropped_by_the_result(new_night, open_page):
    night = new_night(6)
    night.start_round()
    page = open_desk(night, open_page, "")

    tap_names(page, "Ana Ruiz")
    expect(page.locator("#move")).to_be_visible()
    page.get_by_role("button", name="1–0").nth(1).tap()

    expect(page.locator("#bar")).to_contain_text("2 still playing")
    expect(page.locator("#move")).to_be_hidden()


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
def test_reports_and_forfeits_move_no_board(new_night, open_page, phone):
    night = new_night(8)
    boards = night.start_round().boards
    night.post("reports/", on="")
    page = open_page(night.link, phone=phone)
    last = page.locator("form.game").last
    before = last.bounding_box()

    for index, colour, result in ((0, "w", "10"), (1, "w", "10"), (1, "b", "==")):
        game = boards[index].game
        player = game.white_id if colour == "w" else game.black_id
        report = {"player": player, "colour": colour, "result": result}
        Client().post(f"{night.url}report/{game.pk}/", report)
    night.enter(boards[2], "+-")

    expect(page.locator(".claims, .unusual")).to_have_count(3)
    assert last.bounding_box() == before
