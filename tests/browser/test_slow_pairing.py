"""The progress of a slow pairing, as the organiser sees it."""

import re

import pytest
from playwright.sync_api import expect

from tests import slow_systems
from tests.tournaments.views.desk.test_slow_pairing import Gate
from tournaments.formats import search, swiss

pytestmark = pytest.mark.slow


@pytest.fixture
def night(new_night):
    return new_night(8, later=True)


@pytest.fixture
def gate(monkeypatch, tmp_path, night):
    monkeypatch.setenv("PAIRING_GATE", str(tmp_path))
    monkeypatch.setattr(search, "LARGEST_QUICK_FIELD", 4)
    monkeypatch.setattr(swiss, "pair_club_dutch", slow_systems.gated)
    yield Gate(tmp_path)
    Gate(tmp_path).open(night)


def press_pair(page):
    page.get_by_role("button", name="Pair round 1").click()
    expect(page.get_by_role("heading", name="Pairing round 1")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_page_counts_cancels_and_moves_on_by_itself(open_page, night, gate, scripts):
    page = open_page(night.link, java_script_enabled=scripts)
    press_pair(page)
    expect(page.locator("main")).to_contain_text(re.compile(r"Searching for \d+ seconds"))
    page.get_by_role("button", name="Cancel the pairing").click()
    expect(page.get_by_text("The pairing was cancelled.")).to_be_visible()
    assert not night.event.sheets

    press_pair(page)
    second_desk = open_page(night.link, phone=True, java_script_enabled=scripts)
    expect(second_desk.get_by_role("button", name="Cancel the pairing")).to_be_visible()
    gate.open(night)
    for desk in (page, second_desk):
        expect(desk.get_by_role("button", name="Publish")).to_be_visible()


def test_the_page_moves_on_after_the_wifi_has_dropped(open_page, night, gate):
    page = open_page(night.link)
    press_pair(page)
    with page.expect_event("requestfailed"):
        page.context.set_offline(True)
    gate.open(night)
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Publish")).to_be_visible()
