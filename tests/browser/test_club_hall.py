"""A club on phones."""

import re
from io import BytesIO
from itertools import product

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from clubs.actions import members
from clubs.actions.appearance import change_page, set_logo
from clubs.logos import MOST_STORED_BYTES
from clubs.models import Member
from clubs.views.public.members import MOST_LISTED
from tests.browser.test_event_hall import varied_sections
from tests.clubs.secretary import Secretary
from tests.languages import CODES
from tests.night import NAMES

pytestmark = pytest.mark.slow

ANA, BEN, CLEO, DEV = NAMES[:4]


@pytest.fixture
def club(site):
    return Secretary.create(4)


def pick(phone, name):
    phone.get_by_role("link", name="Members", exact=True).click()
    expect(phone.locator("[data-member][aria-pressed]").first).to_be_visible()
    phone.get_by_role("button", name=f"Pick {name}").click()


def cards(phone):
    return phone.locator("#following .own")


def test_a_phone_that_picked_its_member_finds_their_board_every_week(club, open_page):
    phone = open_page(club.url, phone=True)
    pick(phone, ANA)
    expect(phone.locator("#my-members")).to_contain_text(ANA)
    expect(phone.locator("#pick")).to_be_hidden()
    first = club.night([ANA, BEN], name="Week 1")
    first.start_round()
    expect(cards(phone)).to_contain_text([re.compile(f"{ANA} · Week 1.*{BEN}", re.DOTALL)])
    first.post("delete/")
    expect(cards(phone)).to_have_count(0)

    phone.goto("/healthz")
    second = club.night([CLEO, DEV], name="Week 2")
    phone.goto(second.url)  # without passing the club's page
    second.post("players/", players=f"{ANA}\n{BEN}")
    second.start_round()
    expect(cards(phone)).to_have_count(1)
    expect(cards(phone).locator(".own-name a")).to_have_text(ANA)
    assert phone.context.cookies() == []


def test_a_name_picked_or_dropped_on_a_nights_page_holds_for_the_next(club, open_page):
    first = club.night(guests=["Gus Guest"], name="Week 1")
    phone = open_page(f"{first.url}players/", phone=True)
    for name in (BEN, CLEO, "Gus Guest"):
        phone.goto(f"{first.url}players/")
        expect(phone.locator("[data-follow][aria-pressed]").first).to_be_visible()
        phone.get_by_role("button", name=f"Pick {name}").click()
        expect(cards(phone).last).to_contain_text(name)
    phone.goto(f"{first.url}players/")
    phone.get_by_role("button", name=f"Pick {CLEO}", pressed=True).click()
    phone.goto(club.night(name="Week 2").url)
    expect(cards(phone).locator(".own-name a")).to_have_text([BEN])
    phone.goto(club.url)
    expect(cards(phone)).to_have_count(3)
    pick(phone, BEN)
    expect(cards(phone).locator(".own-name a")).to_have_text(["Gus Guest · Week 1"])


def test_a_pick_survives_a_merge_a_new_name_and_a_removal_that_is_undone(club, open_page):
    phone = open_page(club.url, phone=True)
    pick(phone, DEV)
    expect(phone.locator("#my-members")).to_contain_text(DEV)
    members.merge(club.actor, club.member(DEV).key, into=club.member(CLEO).key)
    expect(phone.locator("#my-members .name")).to_have_text([CLEO])
    members.edit(club.actor, club.member(CLEO).key, {"name": "Cleo Stone"})
    expect(phone.locator("#my-members .name")).to_have_text(["Cleo Stone"])
    night = club.night()
    expect(cards(phone)).to_contain_text(["Cleo Stone"])
    night.post(f"entrants/{night.competitor('Cleo Stone').id}/remove/")
    expect(cards(phone)).to_have_count(0)
    night.post("undo/", revisions=night.tournament.revision)
    expect(cards(phone)).to_contain_text(["Cleo Stone"])


def test_a_visit_to_the_longest_list_or_a_night_costs_50_kb_with_the_largest_logo(site, open_page):
    [section] = varied_sections(1, MOST_LISTED)
    club = Secretary.create([Member.like(roster.players[0]) for roster in section.rosters])
    set_logo(club.actor, bytes(MOST_STORED_BYTES))
    names = [roster.players[0].name for roster in section.rosters[:120]]
    night = club.night(names).play(1)
    night.start_round()
    member = f"{club.url}members/{club.member(names[0]).pk}/"
    paths = club.url, f"{club.url}members/", member, night.url
    for path, language in product(paths, CODES):
        phone = open_page(path, phone=True, locale=language)
        phone.wait_for_load_state("networkidle")
        loads = phone.evaluate(
            "performance.getEntries().filter(e => e.transferSize).map(e => e.toJSON())"
        )
        files = [each for each in loads if not re.search(r"have=|icon\.svg", each["name"])]
        icon = len(phone.request.get("/static/icon.svg").body())
        assert MOST_STORED_BYTES < sum(each["transferSize"] for each in files) + icon <= 50_000
        phone.close()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_poster_with_a_logo_and_the_longest_text_is_one_page(site, open_page, settings, paper):
    settings.PUBLIC_URL = site
    club = Secretary.create(4, name="Riverside and District Junior Chess and Draughts Club")
    set_logo(club.actor, bytes(100))
    change_page(club.actor, {"text": "\n".join([("All are welcome. " * 7).strip()] * 5)})
    for home in (club.url, club.night().url):
        page = open_page(f"{home}print/poster/")
        [sheet] = PdfReader(BytesIO(page.pdf(format=paper, prefer_css_page_size=True))).pages
        assert " ".join(sheet.extract_text().split()).count("All are welcome.") == 35


def test_last_weeks_game_is_not_called_new_when_its_tournament_is_opened(club, open_page):
    phone = open_page(club.url, phone=True)
    pick(phone, ANA)
    expect(phone.locator("#my-members")).to_contain_text(ANA)
    phone.goto("/healthz")
    ladder = club.night(stage={"system": "keizer"}).play(1)
    phone.goto(f"{ladder.url}standings/")
    expect(cards(phone)).to_contain_text("Round 1")
    expect(cards(phone).locator(".fresh")).to_be_hidden()
    ladder.start_round()
    expect(cards(phone).locator(".fresh")).to_have_text("New")
    expect(cards(phone).locator(".fresh")).to_be_visible()
