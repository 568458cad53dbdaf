"""A member's page."""

from datetime import date

import pytest

from clubs.hall.chart import _grid
from clubs.models import Member
from tests.night import NAMES, soup, text
from tournaments.models import Player

ANA, BEN, CLEO, DEV = NAMES[:4]


def page_of(club, name, path="", **query):
    return soup(club.public(f"members/{club.member(name).pk}/{path}", **query))


def rows(table):
    return [
        [" ".join(c.text.split()) for c in row.select("th, td")] for row in table.select("tbody tr")
    ]


@pytest.fixture
def level(new_club):
    return new_club([Member(name=name, start_rating=1500) for name in NAMES[:4]])


def test_each_game_shows_its_change_and_a_correction_flows_through(level):
    night = level.night([ANA, BEN], stage={"planned_rounds": 1}).play(1)
    page = page_of(level, ANA)
    assert rows(page.select_one(f"#in-{night.slug}")) == [["1", BEN, "1", "+20.0", "1520?"]]
    assert "Place 1 of 2 · 1 point · Rating +20.0" in " ".join(page.text.split())
    assert "1520?" in page.select_one("#rating h3").text and "provisional" in page.text
    night.enter(night.event.current.boards[0], "==", confirmed="on")
    assert rows(page_of(level, ANA).select_one(f"#in-{night.slug}")) == [
        ["1", BEN, "½", "0.0", "1500?"]
    ]


def test_results_against_each_opponent_leave_out_forfeits_and_count_unrated_games(level):
    level.play([ANA, BEN], rounds=1, name="First")
    level.play([ANA, BEN], rounds=1, result="==", rated=False, name="Second")
    level.play([ANA, BEN], rounds=1, result="--", name="Third")
    level.play([ANA], guests=["Gus Guest"], rounds=1)
    expected = [[BEN, "1", "1", "0"], ["Gus Guest", "1", "0", "0"]]
    assert rows(page_of(level, ANA).select_one("#opponents")) == expected
    assert rows(page_of(level, ANA, "opponents/")) == expected
    against = page_of(level, BEN, f"opponents/{level.member(ANA).pk}/")
    assert "2 games: 0 won, 1 drawn, 1 lost." in against.text
    assert [row[1:3] for row in rows(against)] == [
        ["0", "forfeit"],
        ["½", "not rated"],
        ["0", "−20.0"],
    ]


def test_the_chart_says_in_words_what_it_draws(level):
    assert page_of(level, ANA).select_one(".chart") is None
    level.play([ANA, BEN], rounds=1)
    chart = page_of(level, BEN).select_one("svg.chart[role=img]")
    said = " ".join(chart.select_one(f"#{chart['aria-labelledby']}").text.split())
    assert said.startswith("From 1500 on ")
    assert said.endswith("to 1480, in 1 rated game. Lowest 1480, highest 1500.")
    assert [each.text for each in chart.select("text")][:2] == ["1475", "1500"]
    assert chart.select_one("polyline[stroke-dasharray]")["points"] == "38,12 312,102"


@pytest.mark.parametrize(("low", "high"), [(1500, 1500), (1510, 1510), (-40, 3), (900, 2750)])
def test_the_charts_lines_enclose_any_ratings(low, high):
    lines = _grid(low, high)
    assert 2 <= len(lines) <= 5 and lines[0] <= low and high <= lines[-1]


def test_tournaments_are_paged_latest_first(level, monkeypatch):
    monkeypatch.setattr("clubs.views.public.members._TOURNAMENTS_A_PAGE", 2)
    for day in (3, 1, 2):
        level.play([ANA, BEN], rounds=1, name=f"Day {day}", starts_on=date(2020, 1, day))
    pages = [page_of(level, ANA, page=n).select("[id^=in-] h3") for n in (1, 2)]
    assert [[each.text for each in page] for page in pages] == [["Day 3", "Day 2"], ["Day 1"]]


def test_only_the_clubs_own_members_have_pages_and_a_duplicate_leads_to_its_member(level, new_club):
    ana, ben, cleo, dev = (level.member(name).pk for name in NAMES[:4])
    Member.objects.filter(pk=ben).update(status="merged", merged_into=ana)
    Member.objects.filter(pk=cleo).update(status="erased")
    Member.objects.filter(pk=dev).update(status="retired")
    assert level.public(f"members/{ben}/").url == f"{level.url}members/{ana}/"
    for absent in (cleo, new_club().member(ANA).pk):
        assert level.public(f"members/{absent}/").status_code == 404
        assert level.public(f"members/{ana}/opponents/{absent}/").status_code == 404
    assert "Retired" in text(level.public(f"members/{dev}/"))
    assert [each.text for each in soup(level.public("members/")).select("#roll .name")] == [ANA]
    assert DEV in text(level.public("members/", find=DEV[:3]))
    assert level.public("roster.json").json()["merged"] == {str(ben): ana}


def test_the_roster_pairs_players_with_members_and_leaves_out_guests_and_other_clubs(
    level, new_club
):
    night, other = level.night([CLEO], guests=["Gus Guest"]), new_club().night()
    player = Player.objects.get(entrant__tournament=night.tournament, name=CLEO)
    expected = {night.url: {str(player.pk): level.member(CLEO).pk}}
    assert level.public("roster.json").json()["players"] == expected
    assert level.public("roster.json", **{"in": night.slug}).json()["players"] == expected
    assert level.public("roster.json", **{"in": other.slug}).json()["players"] == {}
