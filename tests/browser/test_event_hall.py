"""An event on phones and the projector."""

import re
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from festivals.actions.create import NewSection, create
from festivals.models import Festival, Section
from festivals.views.public.home import MOST_LISTED
from tests.festivals.day import Day
from tests.languages import CODES
from tests.night import NAMES
from tournaments.actions.entrants.players import Roster
from tournaments.models import Entrant, Player, Stage, Tournament

pytestmark = pytest.mark.slow


@pytest.fixture
def day(site):
    return Day.create({"U10": 4, "U12": 4})


def pick(phone, name):
    phone.get_by_role("link", name="Players", exact=True).click()
    phone.get_by_role("searchbox").fill(name[:4])
    expect(phone.locator("#roll li:visible")).to_have_count(1)
    phone.get_by_role("button", name=f"Pick {name}").click()


def test_a_parent_follows_children_in_two_sections(day, open_page):
    young, older = day.section("U10"), day.section("U12")
    phone = open_page(day.url, phone=True)
    cards = phone.locator("#following .own")
    pick(phone, "Ana Ruiz")
    expect(cards).to_have_count(1)
    pick(phone, "Gita Rao")
    expect(cards).to_contain_text(["Ana Ruiz · U10", "Gita Rao · U12"])
    young.start_round()
    older.start_round()
    expect(cards).to_contain_text(["Cleo Marsh", "Elif Kaya"])
    older.finish_round("==")
    expect(cards.last.locator(".answer-round")).to_contain_text("finished: ½")
    phone.get_by_role("link", name="U12 Round 1").click()
    expect(cards).to_have_count(1)
    expect(cards).to_contain_text("Gita Rao")


def test_a_pick_follows_a_child_who_changes_section_or_says_that_it_is_lost(day, open_page):
    young, older = day.section("U10"), day.section("U12")
    young.start_round()
    phone = open_page(day.url, phone=True)
    pick(phone, "Ana Ruiz")
    pick(phone, "Gita Rao")
    expect(phone.locator("#following .own")).to_have_count(2)
    older.post(f"entrants/{older.competitor('Gita Rao').id}/remove/")
    day.post(f"players/{young.competitor('Ana Ruiz').id}/move/", to=older.slug)
    expect(phone.locator("#following .own-name a")).to_have_text(["Ana Ruiz · U12"])
    expect(phone.locator("#pick-lost")).to_be_visible()


def test_the_projector_turns_through_the_sections_and_stays_when_cut_off(day, open_page):
    day.section("U12").start_round()
    screen = open_page("/healthz")
    screen.clock.install()
    screen.goto(f"{day.url}screen/")
    showing = screen.locator("#showing")
    expect(showing).to_have_text("U10 · Players")
    screen.clock.fast_forward(8500)
    expect(showing).to_have_text("U12 · Round 1")
    screen.context.set_offline(True)
    screen.keyboard.press("ArrowRight")
    expect(screen.locator("#offline")).to_be_visible()
    expect(screen.locator("#lines")).to_contain_text("Elif Kaya")
    screen.context.set_offline(False)
    expect(showing).to_have_text("U10 · Players")


def test_a_first_visit_to_the_longest_list_costs_50_kb_in_5_requests(site, open_page):
    day = Day(create(Festival(name="Spring Open"), varied_sections(5, MOST_LISTED)).container.slug)
    for path, language in product(("", "players/"), CODES):
        phone = open_page(day.url + path, phone=True, locale=language)
        expect(phone.locator("main li:has(bdi), #roll li")).to_have_count(MOST_LISTED)
        phone.wait_for_load_state("networkidle")
        loads = phone.evaluate(
            "performance.getEntries().filter(e => e.transferSize).map(e => e.toJSON())"
        )
        files = [each for each in loads if not re.search(r"have=|icon\.svg", each["name"])]
        linked = phone.locator("link[rel=icon]:not([href^='data:'])").all()
        icons = [len(phone.request.get(link.get_attribute("href")).body()) for link in linked]
        assert len(files) + len(icons) <= 5
        assert 5_000 < sum(each["transferSize"] for each in files) + sum(icons) <= 50_000
        phone.close()


def varied_sections(count, players):
    """Names that compress no better than real ones."""
    lots = Random(1)

    def word(letters):
        return "".join(
            lots.choice("aeiou" if n % 2 else "bcdfghklmnprstvw") for n in range(letters)
        )

    def roster():
        name, club = f"{word(5)} {word(8)}".title(), f"School {lots.randrange(40)}"
        return Roster(Entrant(), [Player(name=name, club=club, rating=lots.randint(900, 2200))])

    return [
        NewSection(
            Section(name=f"Year {n}"),
            Tournament(),
            [Stage(system="club-dutch")],
            [roster() for _ in range(players // count)],
        )
        for n in range(count)
    ]


def test_a_paid_tick_updates_the_totals_in_place_on_every_page_that_has_one(site, open_page):
    day = Day.create({"U10": 4, "U12": 4}, fee="£5")
    night, desk = day.section("U10"), open_page(day.link, phone=True)
    pages = [
        f"{each.url}manage/{page}/" for each in (day, night) for page in ("roll-call", "entries")
    ]
    for paid, path in enumerate(pages, 1):
        desk.goto(path)
        desk.evaluate("window.stayed = true")
        desk.get_by_role("button", name=f"Paid : {NAMES[paid - 1]}").press("Enter")
        expect(desk.locator(".bar")).to_contain_text(f"£{5 * paid} received from {paid}.")
        assert desk.evaluate("window.stayed")
