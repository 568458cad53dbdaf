"""The phone, the projector and the paper, in a real browser."""

import io
import re
import time
from unicodedata import normalize

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.night import name_of, player_list

LONG = "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad"
UNUSUAL = f"{LONG} 2700\nАлександра Костина 2600\n王伟 2500"
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def poll(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def printed(page, path, paper="A4"):
    page.goto(path)
    pages = PdfReader(io.BytesIO(page.pdf(format=paper, prefer_css_page_size=True))).pages
    # NFKC takes ligatures apart again.
    return [" ".join(normalize("NFKC", each.extract_text()).split()) for each in pages]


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


def test_a_first_visit_to_120_players_costs_50_kb_in_5_requests(new_night, open_page):
    night = new_night(120)
    night.start_round()
    phone = open_page(night.url, phone=True)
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


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_sheets_repeat_their_headings_and_keep_every_name(new_night, open_page, paper):
    night = new_night(f"{player_list(58)}\n{UNUSUAL}")
    night.start_round()
    page = open_page("/healthz")
    for path, count, heading in (
        ("rounds/1/", 2, "Board White Result Black"),
        ("rounds/1/a-z/", 3, "Name Board Colour Opponent"),
        ("rounds/1/slips/", 4, "signature"),
        ("standings/", 3, "Name Points"),
        ("crosstable/", 3, "Name Rd 1"),
        ("players/", 3, "Name Rating"),
    ):
        pages = printed(page, f"{night.url}print/{path}", paper)
        assert 2 <= len(pages) <= count, path
        assert all("Tuesday Rapid" in each for each in pages), path
        assert all(heading in each for each in pages[:2]), path
        whole = "".join(pages).replace(" ", "")
        assert re.search(r"Printed.{6,14}\d\d:\d\d", whole), path
        assert LONG.replace(" ", "") in whole and "Костина" in whole and "王伟" in whole, path
    assert len(printed(page, f"{night.url}print/poster/", paper)) == 1


def test_no_row_splits_across_pages(new_night, open_page):
    # Each name fills several lines, and starts and ends with a word that is its own.
    marks = [name_of(seed).split()[-1] for seed in range(20, 80)]
    filler = "de la Santísima Trinidad von Wolfeschlegelsteinhausen und Bergerdorff"
    night = new_night("\n".join(f"First{mark} {filler} Last{mark}" for mark in marks))
    night.start_round()
    page = open_page("/healthz")
    for path in ("rounds/1/", "rounds/1/a-z/", "rounds/1/slips/", "standings/", "crosstable/"):
        pages = [each.replace(" ", "") for each in printed(page, f"{night.url}print/{path}")]
        assert len(pages) > 1, path
        for each in pages:
            starts, ends = (
                re.findall(rf"{word}([A-J][a-j]{{3}})", each) for word in ("First", "Last")
            )
            assert sorted(starts) == sorted(ends) != [], path


def test_a_bracket_and_a_schedule_each_print_on_one_page(new_night, open_page):
    page = open_page("/healthz")
    knockout = new_night(32, system="knockout")
    knockout.start_round()
    assert len(printed(page, f"{knockout.url}print/bracket/", "Letter")) == 1
    schedule = printed(page, f"{new_night(8, system='round-robin').url}print/schedule/", "Letter")
    assert len(schedule) == 1
    assert "1 Ana Ruiz" in schedule[0] and "Round 7" in schedule[0]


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
