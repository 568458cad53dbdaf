"""The phone and the projector, in a real browser."""

import re
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.languages import CODES
from tests.night import name_of

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def poll(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_phone_remembers_its_names_and_announces_a_new_pairing(new_night, open_page):
    night = new_night(5)
    night.start_round()
    phone = open_page(night.url, phone=True)
    phone.get_by_role("link", name="Pick your name").click()
    phone.get_by_role("button", name="Pick Ana Ruiz").click()
    ana = phone.get_by_role("region", name="Ana Ruiz")
    expect(ana.locator(".against")).to_contain_text("Cleo Marsh")
    phone.get_by_role("link", name="Add or remove a name").click()
    phone.get_by_role("button", name="Pick Elif Kaya").click()
    expect(phone.locator("#pick-more")).to_be_visible()
    expect(phone.get_by_role("region", name="Elif Kaya")).to_contain_text("You have the bye")
    expect(ana.locator(".fresh")).to_be_hidden()

    night.finish_round()
    opponent = night.start_round().places[night.competitor("Ana Ruiz").id].opponent.competitor
    poll(phone)

    expect(phone.locator("#said")).to_contain_text("Ana Ruiz New: Round 2 Board 1")
    expect(ana.locator(".against")).to_contain_text(opponent.name)
    expect(ana.locator(".score-line")).to_contain_text("1 point")
    assert phone.context.cookies() == []
    night.post("rounds/2/take-back/")
    poll(phone)
    expect(ana).to_contain_text("Changed")
    expect(ana).to_contain_text("Withdrawn: wait for new pairings")
    assert Axe().run(phone, options=WCAG).response["violations"] == []


def test_a_phone_gets_only_the_tables_that_changed_unless_it_has_missed_more(new_night, open_page):
    night = new_night(41)
    boards = night.start_round().boards
    phone = open_page(night.url, phone=True)
    outcomes = phone.locator("#tables .outcome")
    night.enter(boards[3], "01")
    with phone.expect_response(
        lambda answer: answer.status == 200 and "have=" in answer.url
    ) as got:
        poll(phone)
    assert got.value.text().count('class="match"') == 1
    expect(outcomes).to_have_text([""] * 3 + ["0–1"] + [""] * 16)
    expect(phone.locator("#tables .bye")).to_be_visible()

    phone.context.set_offline(True)
    for board in boards[:3] + boards[4:]:
        night.enter(board, "10")
    phone.context.set_offline(False)
    expect(outcomes).to_have_text(["1–0"] * 3 + ["0–1"] + ["1–0"] * 16)


def test_a_cleared_result_takes_a_phone_back_to_that_round_of_a_schedule(new_night, open_page):
    night = new_night(4, system="round-robin").play(1)
    phone = open_page(night.url, phone=True)
    expect(phone.locator("#round-head h2")).to_contain_text("Round 2")
    night.enter(night.event.sheet(1).boards[0], "??")
    poll(phone)
    expect(phone.locator("#round-head h2")).to_contain_text("Round 1")
    expect(phone.locator("#tables .name")).to_have_text([name_of(n) for n in (1, 4, 2, 3)])


@pytest.mark.parametrize("language", CODES)
def test_a_first_visit_to_120_players_costs_50_kb_in_5_requests(new_night, open_page, language):
    night = new_night(120)
    night.start_round()
    phone = open_page(night.url, phone=True, locale=language)
    expect(phone.locator("html")).to_have_attribute("lang", language)
    phone.wait_for_function(
        "() => performance.getEntriesByType('resource').some(e => /have=/.test(e.name))"
    )
    loads = phone.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => e.toJSON())"
    )
    polls = [load for load in loads if "have=" in load["name"]]
    files = [load for load in loads if load not in polls and "icon.svg" not in load["name"]]
    icon = len(phone.request.get("/static/icon.svg").body())  # which a headless browser may skip
    assert len(files) + 1 <= 5
    assert 5_000 < sum(load["transferSize"] for load in files) + icon <= 50_000
    assert {load["encodedBodySize"] for load in polls} == {0}


def test_a_phone_says_when_it_is_cut_off_and_keeps_the_servers_time(new_night, open_page):
    night = new_night(4)
    night.post("timer/", minutes=30)
    phone = open_page("/healthz", phone=True)
    phone.clock.set_system_time(time.time() - 3 * 3600)
    phone.goto(night.url)
    expect(phone.locator("#timer b")).to_have_text(re.compile(r"^(30:0[01]|29:\d\d)$"))
    phone.context.set_offline(True)
    poll(phone)
    expect(phone.locator("#offline")).to_be_visible()
    night.post("announce/", text="Tea is ready")
    phone.context.set_offline(False)
    expect(phone.locator("#announcement")).to_have_text("Tea is ready")
    expect(phone.locator("#offline")).to_be_hidden()


def test_the_projector_fits_and_pages_through_everyone_by_itself(new_night, open_page):
    night = new_night(61)
    night.start_round()
    screen = open_page("/healthz")
    screen.clock.install()
    screen.goto(f"{night.url}screen/")
    expect(screen.locator("#page-number")).to_contain_text("Page 1 of")
    seen = set()
    for _turn in range(int(screen.locator("#page-number").text_content().split()[-1])):
        seen |= set(screen.locator("#lines li:visible .name").all_text_contents())
        assert screen.locator("#lines").evaluate("e => e.scrollHeight <= e.clientHeight + 1")
        screen.clock.fast_forward(20_000)
    assert seen == {name_of(seed) for seed in range(1, 62)}


def test_a_list_just_too_long_for_one_page_fills_both_in_larger_type(new_night, open_page):
    night = new_night(41)
    night.start_round()
    screen = open_page(f"{night.url}screen/", viewport={"width": 1920, "height": 1080})
    expect(screen.locator("#page-number")).to_have_text("Page 1 of 2")
    room = screen.locator("#lines").bounding_box()
    boxes = [line.bounding_box() for line in screen.locator("#lines li:visible").all()]
    used = max(box["y"] + box["height"] for box in boxes) - room["y"]
    assert 0.85 < used / room["height"] < 1.01


def test_a_hidden_tab_stops_asking_and_catches_up_on_return(new_night, open_page):
    night = new_night(4)
    phone = open_page("/healthz", phone=True)
    phone.clock.install()
    phone.goto(night.url)
    hide = """hidden => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    phone.evaluate(hide, True)
    phone.evaluate(
        "() => { const real = fetch; asked = 0; fetch = (...a) => (asked++, real(...a)) }"
    )
    night.start_round()
    phone.clock.run_for(30_000)
    assert phone.evaluate("asked") == 0
    phone.evaluate(hide, False)
    assert phone.evaluate("asked") == 1
    expect(phone.locator("#said")).to_contain_text("Round 1")
