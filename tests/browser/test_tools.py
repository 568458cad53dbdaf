import io
from datetime import datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.night import player_list

pytestmark = pytest.mark.slow

NOON = datetime(2026, 1, 1, 12)


def generate(page, tool, players):
    page.goto(f"/tools/{tool}/")
    page.get_by_label("Players", exact=True).fill(player_list(players))
    page.locator("button.primary").click()
    page.wait_for_url("**/?s=*")
    return page


def shared_path(page):
    """The link's host is the one for phones, where the test's server does not listen."""
    link = page.get_by_label("Link to this page").input_value()
    return link[link.index("/tools/") :]


def sheets(page, paper):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


def fits_the_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") <= 360


def stopped_clock(open_page, query):
    """A clock on a phone whose time moves only when the test says so."""
    page = open_page("/tools/", phone=True)
    page.clock.install(time=NOON - timedelta(hours=1))
    page.clock.pause_at(NOON)
    page.goto(f"/tools/clock/?{query}")
    return page, page.locator(".near"), page.locator(".far"), page.get_by_role("timer")


def test_a_shuffled_round_robin_opens_in_a_second_browser_and_becomes_a_tournament(open_page):
    page = generate(open_page("/tools/"), "round-robin", 7)
    with page.expect_navigation():
        page.get_by_role("button", name="Shuffle").click()
    phone = open_page(shared_path(page), phone=True)
    expect(phone.locator(".tool-round")).to_have_text(
        page.locator(".tool-round").all_text_contents()
    )
    assert fits_the_phone(phone)
    assert [len(sheets(page, paper)) for paper in ("A4", "Letter")] == [1, 1]

    phone.get_by_role("link", name="Make it a real tournament").click()
    phone.get_by_label("Tournament name").fill("Summer Cup")
    phone.get_by_role("button", name="Create the tournament").click()
    phone.wait_for_url("**/manage/**")
    expect(phone.locator("h1")).to_contain_text("Summer Cup")


def test_swiss_results_go_into_the_link_as_they_are_tapped_even_after_a_network_failure(open_page):
    page = generate(open_page("/tools/", phone=True), "swiss", 4)
    page.clock.install()
    first, second = page.get_by_role("radiogroup").all()
    page.context.set_offline(True)
    first.get_by_label("White wins", exact=False).first.check()
    expect(page.get_by_text("Not saved")).to_be_visible()
    page.context.set_offline(False)
    page.clock.fast_forward(3000)
    expect(page.get_by_text("Not saved")).to_be_hidden()
    second.get_by_label("Draw").check()
    expect(page.locator(".points")).to_have_text(["1", "½", "½", "0"])

    assert page.url.endswith(shared_path(page))
    other = open_page(shared_path(page), java_script_enabled=False)
    other.get_by_role("button", name="Pair round 2").click()
    expect(other.get_by_role("heading", name="Round 2")).to_be_visible()
    assert fits_the_phone(page)
    assert Axe().run(page).violations_count == 0


def test_a_bracket_of_64_fits_a_phone_and_one_sheet_of_paper(open_page):
    page = generate(open_page("/tools/", phone=True), "bracket", 64)
    page.get_by_role("button", name="Ben Okafor wins").click()
    expect(page.locator(".won bdi")).to_have_text("Ben Okafor")
    assert fits_the_phone(page)
    for paper in ("A4", "Letter"):
        (sheet,) = sheets(page, paper)
        assert sheet.count("Ben Okafor") == 2


def test_the_clock_adds_the_increment_pauses_and_flags(open_page):
    page, white, black, times = stopped_clock(open_page, "minutes=1&increment=5")
    black.tap()
    page.clock.run_for(2000)
    black.tap()  # not Black's turn
    white.tap()
    expect(times).to_have_text(["1:03", "1:00"])

    page.get_by_role("button", name="Pause", exact=True).tap()
    page.clock.fast_forward(600_000)
    page.get_by_role("button", name="Resume").tap()
    page.clock.fast_forward(50_500)
    expect(times).to_have_text(["1:03", "0:09.5"])

    page.clock.fast_forward(9500)
    expect(black.get_by_text("Flag: out of time")).to_be_visible()
    black.tap()
    expect(times).to_have_text(["1:03", "0:00.0"])
    page.get_by_role("button", name="Reset").tap()
    expect(times).to_have_text(["1:00", "1:00"])


def test_the_clock_is_right_after_a_sleep_and_after_a_reload(open_page):
    page, white, _, times = stopped_clock(open_page, "minutes=90&increment=30")
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    # Asleep, the wall clock moves while timers and performance.now() stand still.
    page.clock.set_system_time(NOON + timedelta(minutes=40))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(times).to_have_text(["50:00", "1:30:30"])
    page.reload()
    expect(times).to_have_text(["50:00", "1:30:30"])

    page.clock.set_system_time(NOON + timedelta(hours=2))
    white.tap()  # too late, though no tick has said so yet
    expect(white.get_by_text("Flag: out of time")).to_be_visible()


def test_setting_the_clock_to_the_same_time_begins_a_new_game(open_page):
    page, white, black, times = stopped_clock(open_page, "minutes=3&increment=2")
    black.tap()
    white.tap()
    page.get_by_role("button", name="Pause").click()
    page.reload()
    expect(times).to_have_text(["3:02", "3:00"])
    page.get_by_role("link", name="Set").click()
    page.go_back()
    expect(times).to_have_text(["3:02", "3:00"])
    page.get_by_role("link", name="Set").click()
    page.get_by_role("link", name="3+2", exact=True).click()
    expect(times).to_have_text(["3:00", "3:00"])
    page.reload()
    expect(times).to_have_text(["3:00", "3:00"])
