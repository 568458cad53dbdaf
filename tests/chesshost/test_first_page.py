"""What the first page shows to someone who comes back."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chesshost.views.home import MOST_OWN
from chesshost.views.under_way import MOST_SHOWN
from tests.clubs.secretary import Secretary
from tests.festivals.day import SCHOOL, Day
from tests.night import NAMES, Night, soup
from tournaments.models import Change, Link, Tournament

pytestmark = pytest.mark.django_db


def under_way(client):
    cards = soup(client.get("/")).select("#under-way .card")
    return [(" ".join(card.text.split()), card["href"]) for card in cards]


def names(client, path="/", within="#own"):
    links = soup(client.get(path)).select(f"{within} .menu a")
    return [next(link.stripped_strings) for link in links]


def test_a_tournament_is_shown_with_each_next_step_until_it_is_finished():
    night = Night.create(4, name="Rapid", planned_rounds=1, later=True)
    desk = f"{night.url}manage/"
    assert under_way(night.client) == [("Rapid Not started Pair round 1", desk)]
    night.draw()
    assert under_way(night.client) == [("Rapid Not started Publish round 1", desk)]
    night.publish()
    assert under_way(night.client) == [("Rapid Round 1 · 2 still playing Enter results", desk)]
    for board in night.event.current.boards:
        night.enter(board, "==")
    assert under_way(night.client) == [("Rapid Round 1 Finish the tournament", desk)]
    assert names(night.client) == []
    night.post("finish/")
    assert (under_way(night.client), names(night.client)) == ([], ["Rapid"])


def test_a_draft_is_not_given_away_to_a_helper_or_to_someone_who_knows_the_address():
    night = Night.create(4, name="Rapid")
    helper, stranger = Client(), Client()
    link = Link.objects.create(tournament=night.tournament, role=Link.Role.HELPER)
    helper.get(link.get_absolute_url())
    (listing,) = (name for name, each in helper.cookies.items() if each.value == night.slug)
    stranger.cookies[listing] = night.slug
    for client in (helper, stranger):
        assert under_way(client) == [("Rapid Not started Open the desk", f"{night.url}manage/")]


def test_an_event_is_one_item_with_the_step_of_its_desk():
    day = Day.from_list(SCHOOL, name="Schools")
    desk = f"{day.url}manage/"
    assert under_way(day.client) == [("Schools 3 sections · Not started Publish the drafts", desk)]
    day.all("publish")
    playing = "Schools 3 sections · 6 still playing Enter results"
    assert under_way(day.client) == [(playing, f"{desk}results/")]
    assert names(day.client) == []


def test_a_clubs_ladder_leads_to_its_desk_and_then_to_next_weeks_ticks():
    club = Secretary.create(4)
    club.tick(NAMES[:4], system="keizer")
    night = Night(Tournament.objects.get().slug)
    night.publish()
    ((words, url),) = under_way(club.client)
    assert words.endswith("Riverside · Round 1 · 2 still playing Enter results")
    assert url == f"{night.url}manage/"
    for board in night.event.current.boards:
        night.enter(board, "==")
    ((words, url),) = under_way(club.client)
    assert words.endswith("Tick who is here, and pair")
    assert url == f"{club.url}manage/"
    assert names(club.client) == ["Riverside"]


def test_one_that_was_abandoned_is_past_but_one_set_up_long_ago_for_today_comes_first():
    client, now = Client(), timezone.now()
    for name, idle, day in (("Today", 90, 0), ("Abandoned", 60, -60), ("Last week", 7, -7)):
        night = Night.create(2, name=name, starts_on=timezone.localdate() + timedelta(days=day))
        Change.objects.filter(tournament=night.tournament).update(at=now - timedelta(days=idle))
        client.get(night.link)
    assert [words.partition(" Not")[0] for words, _url in under_way(client)] == [
        "Today",
        "Last week",
    ]
    assert names(client) == ["Abandoned"]


def test_the_page_costs_the_same_however_many_there_are_and_all_can_be_found():
    client = Client()

    def add(numbers):
        for number in numbers:
            client.get(Night.create(2, name=f"Week {number}", later=True).link)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/")
        return len(queries), len(soup(page).select("a"))

    first = MOST_SHOWN + MOST_OWN + 1
    assert add(range(first)) == add(range(first, 12))
    assert len(under_way(client)) == MOST_SHOWN
    assert names(client) == ["Week 7", "Week 6", "Week 5"]
    assert names(client, "/yours/", "main") == [f"Week {n}" for n in range(11, -1, -1)]
    assert names(client, "/yours/?name=WEEK+1&page=x", "main") == ["Week 11", "Week 10", "Week 1"]
    assert names(Client(), "/yours/", "main") == []
