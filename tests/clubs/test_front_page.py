"""The club's one address."""

from datetime import date, time, timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from clubs.actions import appearance
from clubs.actions.appearance import change_page
from clubs.models import Club
from containers.stamps import current_stamp
from tests.clubs.days import set_day
from tests.clubs.secretary import Secretary
from tests.festivals.day import SCHOOL, Day
from tests.night import NAMES, soup, text

TUESDAY = date(2031, 3, 4)
KEIZER = {"system": "keizer"}


@pytest.fixture
def on(monkeypatch):
    set_day(monkeypatch, TUESDAY)
    return partial(set_day, monkeypatch)


def part(secretary, name):
    found = soup(secretary.public()).select_one(f"#{name}")
    return " ".join(found.get_text().split()) if found else None


def test_it_leads_with_what_is_on_then_the_next_date_and_the_archive(new_club, on):
    club = new_club(weekday=1, starts_at=time(19, 30))
    club.play(rounds=3, name="February blitz", starts_on=TUESDAY)
    on(TUESDAY + timedelta(7))
    club.night(name="March rapid").start_round()
    club.night(name="Easter open", starts_on=date(2031, 4, 12))
    order = [each["id"] for each in soup(club.public()).select("#now, #next, #latest")]
    assert order == ["now", "next", "latest"]
    assert part(club, "now") == "On now March rapid Round 1: pairings are out Standings"
    assert part(club, "next") == "Next Club night Tuesday 18 March, 19:30 Easter open 12 April 2031"
    assert part(club, "latest") == f"Archive February blitz 4 March 2031 · Won by {NAMES[0]}"


def test_a_ladder_is_on_only_on_the_days_it_is_played_though_nothing_is_written(new_club, on):
    club = new_club(weekday=1)
    ladder = club.night(name="Ladder", stage=KEIZER).play(1)
    stamp = soup(club.public()).select_one("[name=live]")["content"]
    assert "Ladder" in part(club, "now") and club.public(have=stamp).status_code == 204
    on(TUESDAY + timedelta(7))
    assert club.public(have=stamp).status_code == 200
    assert part(club, "now") is None and "Ladder" in part(club, "under-way")
    assert part(club, "next") == "Next Club night, today Tuesday 11 March"
    ladder.draw()
    assert "Round 2" not in text(club.public())
    ladder.publish()
    assert "Round 2: pairings are out" in part(club, "now")
    on(TUESDAY + timedelta(8))  # play went on past midnight
    assert "Round 2: pairings are out" in part(club, "now")
    on(TUESDAY + timedelta(200))
    assert part(club, "now") is None and "Ladder" in part(club, "latest")


def test_a_special_date_holds_until_it_has_passed(new_club, on):
    club = new_club(weekday=1)
    change_page(club.actor, {"next_date": date(2031, 3, 20)})
    assert "Thursday 20 March" in part(club, "next")
    on(date(2031, 3, 21))
    assert "Tuesday 25 March" in part(club, "next")


def test_the_archive_is_paged_and_leaves_out_what_is_deleted(new_club, monkeypatch):
    monkeypatch.setattr("clubs.views.public.home._PAGE", 2)
    club = new_club(2)
    nights = [club.night(name=f"Week {n}", starts_on=date(2020, 1, n)) for n in range(1, 5)]
    nights[2].post("delete/")
    pages = [soup(club.public("archive/", page=n)).select("#archive .name") for n in (1, 2, "x")]
    assert [[each.text[-1] for each in page] for page in pages] == [["4", "2"], ["1"], ["4", "2"]]


def test_a_tournaments_codes_lead_to_the_club_and_its_sheets_carry_the_text(new_club, settings):
    settings.PUBLIC_URL = "http://chess.example"
    club = new_club()
    night = club.night()
    night.start_round()
    sheets = ("print/rounds/1/", "print/standings/", "print/poster/")
    for page in (night.get(), night.public("screen/"), *map(night.public, sheets)):
        assert soup(page).select_one(".address").text == f"chess.example/c/{club.slug}"
    change_page(club.actor, {"text": "Since 1921 <b>"})
    for page in (club.public(), club.public("print/poster/"), *map(night.public, sheets)):
        assert "Since 1921 <b>" in text(page)
    club.undo()
    assert "Since 1921" not in text(night.public(sheets[0]))


def test_the_desk_says_what_a_laptops_address_means_and_notices_a_new_one(new_club, monkeypatch):
    club = new_club()

    def at(address, path="manage/"):
        monkeypatch.setattr("tournaments.web.address.lan_address", lambda: address)
        club.client.defaults["HTTP_HOST"] = "localhost:8000"
        return text(club.client.get(club.url + path))

    assert "lasts only as long as this laptop keeps its address" in at("192.168.1.20")
    assert "this laptop’s address, 192.168.1.20:8000" in at("192.168.1.20", "print/poster/")
    assert club.post("poster/").url == f"{club.url}print/poster/"
    assert "out of date" not in at("192.168.1.20") + at(None)
    said = at("192.168.1.57")
    assert "to http://192.168.1.20:8000, and this computer is now at http://192.168.1.57" in said
    club.post("poster/")
    assert "out of date" not in at("192.168.1.57")


def test_a_server_with_a_name_needs_no_warning(new_club, settings):
    settings.PUBLIC_URL = "http://chess.example"
    club = new_club()
    assert "Print the poster once" in text(club.get())
    assert "laptop" not in text(club.get()) + text(club.public("print/poster/"))


def test_the_page_form_refuses_aloud_and_keeps_what_was_typed(new_club):
    club = new_club()
    refused = club.post("page/", text="a\nb\nc\nd\ne\nf", next_date="2001-01-01", weekday=2)
    assert refused.status_code == 422 and club.club.weekday is None
    assert "at most 5 lines" in text(refused) and "That day has passed" in text(refused)
    assert soup(refused).select_one("[name=weekday] [selected]").text == "Wednesday"
    club.post("page/", text=" Upstairs \r\n\r\nAll welcome", weekday=0, starts_at="19:30")
    stored = club.club
    assert (stored.text, stored.weekday, stored.starts_at) == (
        "Upstairs\nAll welcome",
        0,
        time(19, 30),
    )


def test_a_page_left_open_does_not_bring_full_names_back(new_club):
    club = new_club()
    opened = soup(club.get("page/")).select_one("[name=opened]")["value"]
    club.post("page/", short_names="on")
    club.post("page/", text="All welcome", opened=opened)
    assert (club.club.short_names, club.club.text) == (True, "All welcome")


def test_not_coming_goes_from_the_clubs_page_to_its_desk(new_club):
    club = new_club(5)
    ana, last = club.member(NAMES[0]).pk, club.member(NAMES[4]).pk
    assert "cannot be sent from here" in text(club.public(f"members/{ana}/not-coming/"))
    ladder = club.night(NAMES[:4], name="Ladder", stage=KEIZER).play(1)
    absences = club.public("roster.json", names="").json()["absences"]
    assert ana in absences and last not in absences
    form = club.public(f"members/{ana}/not-coming/").url
    assert club.url in Client().post(form, {"rounds": 2, "kind": "H"}, follow=True).text
    asked = soup(club.get()).select_one(f"#not-coming-{ladder.slug}")
    assert NAMES[0] in asked.text and "Round 2" in asked.text
    answer = {"tournament": ladder.slug, "accept": asked.select_one("[name=accept]")["value"]}
    assert new_club().post("not-coming/", **answer).said == ""
    assert NAMES[0] in club.post("not-coming/", **answer).said
    assert not soup(club.get()).select("[name=accept]")
    club.undo()
    assert soup(club.get()).select("[name=accept]")
    club.post("not-coming/", **answer)
    assert not any(NAMES[0] in (b.white.name, b.black.name) for b in ladder.start_round().boards)


def test_not_coming_asks_which_of_two_ladders(new_club):
    club = new_club(4)
    for name in ("Slow", "Fast"):
        club.night(name=name, stage=KEIZER)
    club.night(name="Told in person", stage=KEIZER | {"absences_in_person": True})
    page = soup(club.public(f"members/{club.member(NAMES[0]).pk}/not-coming/"))
    assert sorted(each.text for each in page.select("#forms a")) == ["Fast", "Slow"]


def test_a_section_shows_its_clubs_logo_and_text_and_leads_up_to_its_event(db):
    day = Day.from_list(SCHOOL)
    club = Secretary(day.post("club/", name="Schools").url.split("/")[2])
    section = day.section("U8")
    assert not soup(section.public()).select("img.logo")
    appearance.set_logo(club.actor, b"picture")
    club.post("page/", text="Founded in 1921")
    page, sheet = soup(section.public()), soup(section.public("print/standings/"))
    assert page.select_one("img.logo")["src"] == sheet.select_one("img.logo")["src"]
    assert page.select_one(".masthead-row a")["href"] == day.url
    assert page.select_one("#mine")["data-club"] == club.url
    assert sheet.select_one(".host").text.split() == ["Schools", "Founded", "in", "1921"]
    assert not soup(section.get()).select(f"aside a[href='{club.url}']")
    club.post("delete/")
    assert not soup(section.public()).select("img.logo")


def test_the_clubs_page_changes_when_its_arena_runs_out_of_time(new_club, monkeypatch):
    club, start = new_club(3), timezone.now()
    club.tick(NAMES[:3], system="arena", arena_minutes=1)
    stamp = current_stamp(Club, club.slug)
    assert stamp == current_stamp(Club, club.slug)
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=2))
    assert stamp != current_stamp(Club, club.slug)


def test_a_club_can_give_up_its_fixed_night(new_club):
    club = new_club(weekday=1)
    blank = soup(club.get("page/")).select_one("[name=weekday] option")
    assert blank.text == "No fixed night"
    club.post("page/", weekday=blank["value"])
    assert soup(club.get("page/")).select_one("[name=weekday] [selected]").text == blank.text
