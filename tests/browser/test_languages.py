"""The language switch, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.mistakes import board
from tournaments.actions.entrants.sign_ups import allow_sign_ups
from tournaments.actions.write import Actor

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tagged")]


def speaks(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(page.locator(".languages")).to_be_visible()
    page.wait_for_load_state()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phones_choice_survives_links_and_forms(new_night, open_page, scripts):
    night = new_night(4, later=True)
    allow_sign_ups(Actor(night.tournament, "organiser"), allowed=True)
    phone = open_page(night.url, phone=True, locale="fr-FR", java_script_enabled=scripts)
    speaks(phone, "fr")
    phone.get_by_role("link", name="Deutsch").click()
    speaks(phone, "de")
    phone.locator(".tabs a[href$='/players/']").click()
    expect(phone).to_have_url(re.compile(r"/players/\?lang=de$"))
    assert phone.context.cookies() == []
    phone.locator("a[href$='/sign-up/']").first.click()
    phone.locator("[name=name]").fill("Zoe Quist")
    phone.locator("main .primary").click()
    expect(phone).to_have_url(re.compile(r"sent.*lang=de$"))
    speaks(phone, "de")
    assert [cookie["name"] for cookie in phone.context.cookies()] == ["csrftoken"]  # the form's


def test_it_is_remembered_at_the_next_scan_and_holds_for_polls_and_cards(new_night, open_page):
    night = new_night(4)
    night.start_round()
    phone = open_page(f"{night.url}players/", phone=True, locale="fr-FR")
    phone.get_by_role("link", name="Deutsch").click()
    speaks(phone, "de")
    phone.locator("[data-follow]").first.click()
    expect(phone.locator("#following")).to_contain_text("‹de›")

    scanned, pages = phone.context.new_page(), []
    phone.close()
    scanned.on("request", lambda sent: sent.is_navigation_request() and pages.append(sent.url))
    scanned.goto(night.url, wait_until="commit")
    speaks(scanned, "de")
    night.enter(board(night), "+-")
    expect(scanned.locator("#tables .outcome").first).to_have_text("‹de›1–0 forfeit")
    expect(scanned.locator("body")).not_to_contain_text("‹fr›")
    assert [url.partition(night.url)[2] for url in pages] == ["", "?lang=de"]
    assert scanned.context.cookies() == []

    scanned.get_by_role("link", name="Français").click()
    speaks(scanned, "fr")
    pages.clear()
    scanned.goto(night.url)
    speaks(scanned, "fr")
    assert len(pages) == 1


def test_a_remembered_language_that_is_gone_does_not_loop(new_night, open_page):
    night = new_night(4)
    phone = open_page(night.url, phone=True)
    phone.evaluate("localStorage.setItem('chesshost-language', 'pt')")
    phone.goto(f"{night.url}players/", wait_until="commit")
    expect(phone).to_have_url(re.compile(r"/players/\?lang=pt$"))
    speaks(phone, "en-gb")


def test_a_page_is_never_patched_in_another_language(new_night, open_page):
    night = new_night(4)
    night.start_round()
    phone = open_page(night.url, phone=True, locale="fr-FR")
    speaks(phone, "fr")
    # As when the desk, in another tab of this browser, has switched.
    phone.context.add_cookies([{"name": "language", "value": "nl", "url": phone.url}])
    night.enter(board(night), "+-")
    expect(phone.locator("#tables .outcome").first).to_have_text("‹fr›1–0 forfeit")
    speaks(phone, "fr")
    assert "‹nl›" not in phone.content()


def test_the_desk_keeps_its_choice_and_the_projector_follows_the_organisers(new_night, open_page):
    night = new_night(4)
    night.start_round()
    projector = open_page(f"{night.url}screen/", locale="fr-FR")
    desk = open_page(night.link)
    desk.get_by_role("link", name="Español").click()
    speaks(desk, "es")
    desk.goto(f"{night.url}manage/language/")
    speaks(desk, "es")
    expect(projector.locator("html")).to_have_attribute("lang", "en-gb")
    desk.get_by_role("radio", name="Nederlands").check()
    desk.locator("main .primary").click()
    expect(desk.locator("#messages")).to_contain_text("‹es›The projector")
    expect(projector.locator("#showing")).to_contain_text("‹nl›")
    expect(projector.locator("html")).to_have_attribute("lang", "nl")
    expect(projector.locator("#page-number")).to_have_attribute("data-text", re.compile("‹nl›"))
    expect(projector.locator("#offline")).to_contain_text("‹nl›")
