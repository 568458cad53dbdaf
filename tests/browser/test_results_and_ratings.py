"""The results page as a file, a frame on another site, and a rating list from load to sign-up."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_of
from tests.tournaments.ratinglists.lists import fide_text, own_lists, stand_in, zipped
from tournaments.models import Player, SignUp
from tournaments.web.browsers import installation_secret

pytestmark = pytest.mark.slow


def test_the_results_page_opens_from_a_disk_and_asks_for_nothing(new_night, open_page, tmp_path):
    night = new_night(6, system="round-robin", groups=2, qualifiers=1).play(3)
    night.post("playoff/start/")
    night.play(1).post("finish/")
    file = tmp_path / "results.html"
    file.write_bytes(night.public("downloads/results.html").content)
    page, asked = open_page("/healthz"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".podium")).to_have_css("display", "grid")
    assert asked == [file.as_uri()]
    assert list(faults_of(page)) == []


def test_the_results_page_has_room_for_names_on_a_phone(new_night, open_page, tmp_path):
    night = new_night(8, planned_rounds=3).play(2)
    file = tmp_path / "results.html"
    file.write_bytes(night.public("downloads/results.html").content)
    page = open_page(file.as_uri(), phone=True)
    name = page.locator(".standings tbody th a", has_text="Ben Okafor")
    assert name.bounding_box()["width"] > 2 * name.bounding_box()["height"]  # so, on one line
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_another_site_frames_the_standings_but_never_the_desk(new_night, open_page, site):
    night = new_night(4)
    board = night.start_round().boards[0]
    night.post("website/", on="")
    # A context of its own, as the desk's refusal to be framed is logged as an error.
    page = open_page(night.link).context.new_page()
    frames = (f'<iframe src="{site}{night.url}{path}"></iframe>' for path in _FRAMED)
    with stand_in(f"<!doctype html>{''.join(frames)}".encode()) as club:
        page.goto(club)
        standings, desk = (page.frame_locator("iframe").nth(n) for n in range(2))
        expect(standings.locator("tbody .points").first).to_have_text("0")
        night.enter(board, "10")
        expect(standings.locator("tbody .points").first).to_have_text("1")
        expect(desk.get_by_text("Tuesday Rapid")).to_have_count(0)
        read = page.evaluate(_READ, f"{site}{night.url}downloads/results.json")
        assert read["tournament"]["name"] == "Tuesday Rapid"
        night.post("website/")
        expect(standings.locator("h1")).to_have_text("Not shown here")


_FRAMED = ("embed/standings/", "manage/")
_READ = "async (address) => (await fetch(address)).json()"


def test_a_list_is_fetched_and_then_suggests_players(new_night, open_page, settings, tmp_path):
    settings.HAS_INSTALLATION_LINK = True
    night = new_night("Ben Okafor\nCleo Marsh", later=True)
    night.post("sign-ups/", open="")
    with own_lists(settings, tmp_path), stand_in(zipped(fide_text())) as settings.FIDE_LIST_URL:
        desk = open_page(f"/key/{installation_secret()}/")
        desk.get_by_role("link", name="Rating lists").click()
        desk.get_by_role("button", name="Fetch FIDE’s list").click()
        expect(desk.get_by_role("progressbar")).to_be_visible()
        expect(desk.get_by_text("The list is loaded.")).to_be_visible(timeout=60_000)

        desk.goto(f"{night.url}manage/players/")
        desk.get_by_label("Add players").fill("2200001\nwre")
        desk.get_by_label("born 2012").check()
        assert list(faults_of(desk)) == []
        desk.get_by_role("button", name="Add", exact=True).click()
        expect(desk.get_by_role("heading", name="4 players")).to_be_visible()
        assert Player.objects.get(name="Wren, David").rating == 1502

        phone = open_page(f"{night.url}sign-up/", phone=True)
        phone.get_by_label("Your name").fill("rui")
        phone.get_by_label("born 2001").check()
        expect(phone.get_by_label("Your name")).to_have_value("Ruiz, Ana")
        expect(phone.locator("#id_rating")).to_have_value("2105")
        phone.get_by_label("Your name").fill("lena müller")
        expect(phone.locator("#id_rating")).to_have_value("")
        phone.get_by_label("born 1999").check()
        assert list(faults_of(phone)) == []
        phone.get_by_role("button", name="Ask to play").click()
        expect(phone.get_by_text("The organiser has your name")).to_be_visible()
    assert SignUp.objects.values_list("rating", "fide_id").get() == (1710, "4600005")
