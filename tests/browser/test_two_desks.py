"""Two people at once, each with a browser, on a network that comes and goes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_hall import poll
from tests.browser.test_result_entry import results, tap, touch
from tests.tournaments.views.desk.taps import by_hand

pytestmark = pytest.mark.slow


@pytest.fixture
def night(new_night):
    night = new_night(24)
    night.start_round()
    return night


def helper_link(night, name="Sam"):
    night.post("helpers/", name=name)
    return night.tournament.links.get(name=name).get_absolute_url()


def clear(page, board):
    page.locator("form.game").nth(board - 1).get_by_label("Forfeits and more").click()
    tap(page, board, "Clear the result")


def settled(page):
    expect(page.locator(".sending")).to_have_count(0)


def pressed(page, board):
    return page.locator("form.game").nth(board - 1).locator("[aria-pressed=true]")


@pytest.mark.parametrize(("second_tap", "code"), [("no result", "??"), ("0–1", "01")])
def test_second_thoughts_offline_do_not_replace_the_organisers_result_unasked(
    night, open_page, second_tap, code
):
    desk, sam = open_page(night.link), open_page(helper_link(night), phone=True)
    sam.context.set_offline(True)
    tap(sam, 1, "1–0")
    clear(sam, 1) if code == "??" else tap(sam, 1, second_tap)
    tap(desk, 1, "1–0")
    settled(desk)

    sam.context.set_offline(False)

    for _ in range(2):
        expect(sam.locator(".question")).to_contain_text("“1–0” was entered at another desk")
        settled(sam)
        assert results(night)[0] == "10"
        sam.reload()
    sam.get_by_role("button", name=f"Change it to {second_tap}").click()
    expect(sam.locator(".sending, .question")).to_have_count(0)
    assert results(night)[0] == code
    sam.reload()
    expect(sam.locator(".question")).to_have_count(0)


def test_another_desks_result_on_screen_is_asked_about_and_ones_own_is_not(night, open_page):
    desk, other = open_page(night.link), open_page(helper_link(night), phone=True)
    tap(desk, 1, "1–0")
    expect(pressed(other, 1)).to_have_text("1–0")

    tap(other, 1, "0–1")

    other.get_by_role("link", name="Keep 1–0").click()
    other.reload()
    expect(other.locator(".question")).to_have_count(0)
    assert results(night)[0] == "10"
    tap(desk, 1, "½–½")
    expect(pressed(other, 1)).to_have_text("½–½")


def test_a_revoked_helper_keeps_the_list_and_a_new_link_asks_before_sending(night, open_page):
    desk, sam = open_page(night.link), open_page(helper_link(night), phone=True)
    sam.on("dialog", lambda dialog: dialog.accept())
    sam.context.set_offline(True)
    tap(sam, 1, "1–0")
    tap(sam, 2, "½–½")
    night.post(f"helpers/{night.tournament.links.get(name='Sam').pk}/revoke/")

    sam.context.set_offline(False)

    expect(sam.locator("#unsent li")).to_have_text(
        [re.compile("Board 1: .*: 1–0"), re.compile("Board 2: .*: ½–½")]
    )
    sam.goto(helper_link(night, "Sam again"))
    expect(sam.locator("#more-questions")).to_have_text("Questions after this one: 1")
    expect(sam.locator(".question:visible")).to_contain_text("with an earlier link")
    assert results(night)[:2] == ["??", "??"]
    sam.get_by_role("button", name="Change it to ½–½").click()
    expect(sam.get_by_role("button", name="Change it to 1–0")).to_be_visible()
    sam.get_by_role("link", name="Keep no result").click()
    expect(pressed(desk, 2)).to_have_text("½–½")
    assert results(night)[:2] == ["??", "=="]


def test_a_dozen_unsaved_results_take_one_line_of_a_phone_until_opened(night, open_page):
    sam = open_page(helper_link(night), phone=True)
    sam.context.set_offline(True)
    for board in range(1, 13):
        tap(sam, board, "1–0")
    banner = sam.locator("#unsaved")
    expect(banner).to_contain_text("NOT SAVED: 12")
    assert sam.locator("#trouble").bounding_box()["height"] < 0.1 * 740

    banner.locator("summary").tap()

    expect(banner.locator("li:visible")).to_have_count(12)
    sam.context.set_offline(False)
    expect(banner).to_be_hidden()
    settled(sam)
    assert results(night) == ["10"] * 12


def tap_again_once(page, button, appears):
    """Taps the button, and the same spot as soon as `appears` is on the page."""
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    expect(page.locator("#bar")).to_contain_text(appears)
    page.touchscreen.tap(*spot)


def test_a_double_tap_on_pair_does_not_publish(night, open_page):
    night.finish_round()
    desk = open_page(night.link, phone=True)
    desk.clock.install()
    desk.clock.pause_at("2100-01-01")  # so that a busy machine cannot stretch the double tap
    step = desk.locator("#next-step")

    tap_again_once(desk, step, "Publish round 2")

    desk.wait_for_load_state()
    desk.clock.run_for(1000)
    expect(step).to_have_text("Publish round 2")
    assert night.event.phase.draft
    touch(step)
    expect(desk.locator("#messages")).to_contain_text("Round 2 is published")


def test_a_draft_changed_at_another_desk_is_seen_before_it_is_published(night, open_page):
    night.finish_round()
    night.draw()
    desk = open_page(night.link, phone=True)
    desk.clock.install()
    desk.clock.pause_at("2100-01-01")
    step, seen = desk.locator("#next-step"), desk.locator("#bar [name=seen]")
    before = seen.input_value()
    by_hand(night, 2, "Swap", *(pair[0] for pair in night.pairs(2)[:2]))

    poll(desk)

    expect(seen).not_to_have_value(before)
    expect(step).to_have_attribute("aria-disabled", "true")
    desk.clock.run_for(1000)
    touch(step)
    expect(desk.locator("#messages")).to_contain_text("Round 2 is published")


def test_a_double_tap_on_undo_takes_back_one_result(night, open_page):
    desk = open_page(night.link, phone=True)
    tap(desk, 1, "1–0")
    tap(desk, 2, "1–0")
    undo = desk.get_by_role("button", name="Undo board 2")
    expect(undo).to_be_enabled()
    desk.clock.install()
    desk.clock.pause_at("2100-01-01")

    tap_again_once(desk, undo, "Undo board 1")

    desk.clock.run_for(1000)
    tap(desk, 3, "0–1")
    settled(desk)
    assert results(night)[:3] == ["10", "??", "01"]


def test_two_browsers_on_the_organisers_link_are_two_desks(night, open_page):
    laptop, phone = open_page(night.link), open_page(night.link, phone=True)
    tap(laptop, 1, "1–0")
    expect(laptop.get_by_role("button", name="Undo board 1")).to_be_visible()
    expect(pressed(phone, 1)).to_have_text("1–0")
    expect(phone.locator("#undo-result")).to_have_count(0)

    clear(phone, 1)

    expect(phone.locator(".question")).to_contain_text("entered at another desk (Organiser, ")
    assert results(night)[0] == "10"


def test_settings_left_open_through_a_cut_keep_the_round_added_at_another_desk(night, open_page):
    laptop, phone = open_page(night.link), open_page(night.link, phone=True)
    for page in (laptop, phone):
        page.goto(f"{night.url}manage/settings/")
    phone.context.set_offline(True)
    phone.get_by_label("Venue").fill("The Crown")
    laptop.get_by_label("Rounds", exact=True).fill("9")
    laptop.get_by_role("button", name="Save").click()
    expect(laptop.locator("#messages")).to_contain_text("saved")

    phone.context.set_offline(False)
    phone.get_by_role("button", name="Save").click()

    expect(phone.locator("#messages")).to_contain_text("saved")
    assert (night.event.phase.planned_rounds, night.tournament.venue) == (9, "The Crown")


def test_an_announcement_made_while_one_is_being_typed_is_asked_about(night, open_page):
    laptop, phone = open_page(night.link), open_page(night.link, phone=True)
    for page, words in ((phone, "Prizes at nine"), (laptop, "Lunch is at one")):
        page.locator("#announce summary").click()
        page.get_by_label("Say to the hall").fill(words)
    laptop.get_by_role("button", name="Announce").click()
    expect(phone.locator("#announce summary")).to_contain_text("showing")

    phone.get_by_role("button", name="Announce").click()

    expect(phone.locator("main")).to_contain_text("Saved now: Lunch is at one")
    phone.get_by_role("button", name="Replace it with mine").click()
    expect(phone.locator("#messages")).to_contain_text("Prizes at nine")
