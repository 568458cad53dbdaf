"""The More tab of a tournament, an event and a club."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.night import Night, soup

pytestmark = pytest.mark.django_db

GROUPS = ["Print and share", "Prizes", "Settings", "History", "Run it again"]


def routes(page):
    links = soup(page).select("main a[href^='/']")
    return {resolve(urlsplit(link["href"]).path).view_name for link in links}


@pytest.mark.parametrize(
    ("create", "groups"),
    [
        (Night.create, GROUPS),
        (Day.create, GROUPS),
        (Secretary.create, ["Print and share", "Settings", "History"]),
    ],
)
def test_each_desk_has_the_same_short_groups_and_deletion_apart(create, groups):
    page = soup(create().get("more/"))
    assert [heading.text for heading in page.select("main h2")] == groups
    assert max(len(group.select(":scope > ul > li")) for group in page.select("main section")) <= 8
    assert not page.select("main details[open]")
    [delete] = page.select("main .danger")
    assert delete.parent["action"].endswith("/manage/delete/")
    assert not delete.find_parent("section")
    assert not delete.find_all_next("a", href=lambda href: "/manage/" in href)


def test_every_sheet_file_and_setting_of_a_tournament_is_one_link_from_more():
    night = Night.create(4, short_names="on").play()
    sheets = {"print-round", "print-standings", "print-crosstable", "print-players"}
    files = {"standings-csv", "crosstable-csv", "pairings-csv", "players-csv", "games-pgn"}
    assert routes(night.get("more/")) >= {
        *sheets,
        *files,
        *(f"full-names:{name}" for name in sheets | files),
        *("print-a-z", "print-slips", "print-poster", "screen"),
        *("results-page", "downloads", "embedding", "rating-report", "manage-prizes"),
        *("settings", "tiebreaks", "manage-timetable", "entries", "boards", "public-names"),
        *("helpers", "history", "tournament-json", "next-week", "to-club"),
    }
    assert night.link in str(soup(night.get("more/")).select_one("#organiser-link"))


def test_what_concerns_who_plays_is_under_players():
    page = Night.create(4).play().get("players/")
    assert routes(page) >= {"roll-call", "byes", "keep-apart", "import-players"}
