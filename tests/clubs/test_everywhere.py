"""Every route of a club: who gets in, what a helper sees, and that no input is an error."""

import random
from collections import deque
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from clubs.models import ClubLink, Season
from pairing.scoring import Outcome
from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.night import NAMES, Night
from tests.tournaments.everywhere import mischief
from tests.tournaments.everywhere.crawl import _visit
from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.routes import ALL_ROUTES
from tests.tournaments.everywhere.scenes import undone
from tournaments.actions.entrants import absence_requests
from tournaments.models import Link
from tournaments.web.access import Rule

ROUTES = [route for route in ALL_ROUTES if route.template.startswith("/c/")]
DESK = "/c/{slug}/manage/"
ANYONE_MAY = {"/c/new/", "/c/new/preview/"}
TRIES = 300
BORN, NOTE, GUEST = "2014-06-05", "Confidential", "Ana Ruis"


def rule_for(route):
    if route.template in ANYONE_MAY:
        return Rule.ANYONE
    if route.template.startswith(DESK):
        return Rule.HELPER if route.template == DESK else Rule.ORGANISER
    return Rule.PUBLIC


@pytest.fixture
def club(db):
    """A finished night, a running ladder, a season, a guest, and more that could be brought in."""
    club = Secretary.create(8)
    club.person(NAMES[0], birth_date=BORN, note=NOTE)
    club.play(NAMES[1:6], guests=[GUEST])
    club.ladder = club.tick(NAMES[:4], what="other", system="keizer").play(1)
    club.night(NAMES[:4], name="Blitz ladder", stage={"system": "keizer"})
    absent = club.ladder.competitor(NAMES[2]).id
    absence_requests.send(club.ladder.tournament, absent, [2], Outcome.HALF_BYE)
    club.person(NAMES[6], "status/", retire="")
    club.person(NAMES[7], "erase/", confirmed="")
    Season.objects.create(club=club.club, name="Winter", scale=[30, 20, 10])
    club.post("helpers/", name="Sam")
    club.earlier = Night.create("Ana Ruiz\nBen Okafr\nZed Visitor\nMei Lin").play(1)
    club.client.get(club.earlier.link)
    club.client.get(Day.create().link)
    return club


def values_in(club):
    """What each parameter of a route may be. A new parameter goes here."""
    return {
        "slug": [club.slug],
        "key": [club.key(NAMES[0]), club.key(GUEST)],
        "member_id": [club.member(NAMES[n]).pk for n in (1, 4)],
        "opponent_id": [club.member(NAMES[3]).pk],
        "season_id": [club.club.seasons.get().pk],
        "link_id": [club.club.links.get(name="Sam").pk],
        "digest": ["none"],
    }


def addresses(club):
    return [(route, address) for route in ROUTES for address in route.addresses(values_in(club))]


def crawl(club):
    """Each page, and each shape of link and form on it, as the organiser."""
    queue = deque(Submission("GET", address) for _route, address in addresses(club))
    ticks = [("here", str(club.member(name).pk)) for name in NAMES[3:6]]
    merge = f"{club.url}manage/people/{club.key(GUEST)}/merge/"
    queue.append(Submission("POST", merge, (("into", club.key(NAMES[0])),)))
    held = (("ticked", str(club.ladder.tournament.pk)),), (("was", str(club.ladder.tournament.pk)),)
    for path in ("ratings", f"seasons/{club.club.seasons.get().pk}"):
        queue.extend(Submission("POST", f"{club.url}manage/{path}/tournaments/", f) for f in held)
    visits, seen = [], set()
    while queue:
        submission = queue.popleft()
        is_page = submission.method == "GET" and "/manage/" in submission.path
        if (key := (submission.shape, is_page and submission.path)) in seen:
            continue
        seen.add(key)
        visits.append(visit := _visit("club", club, submission))
        if submission.method == "POST" and submission.path == f"{club.url}manage/":
            for what in {c["value"] for c in submission.controls if c["name"] == "what"}:
                ticked = submission.setting("what", what).setting("here", *(v for _, v in ticks))
                visits.append(_visit("club", club, ticked))
        found = list(visit.page.submissions()) if visit.page else []
        links = (
            url for url in map(urlsplit, visit.page.links if visit.page else ()) if not url.scheme
        )
        found += [Submission("GET", url.path, tuple(parse_qsl(url.query))) for url in links]
        queue.extend(
            s for s in found if s.path.startswith("/c/") or s.path.endswith("/manage/club/")
        )
    return visits


def helper_of(club):
    helper = Client()
    helper.get(club.club.links.get(name="Sam").get_absolute_url())
    return helper


def test_every_route_states_the_rule_that_is_listed_here():
    stated = {route.template: getattr(route.view, "rule", "none") for route in ROUTES}
    assert stated == {route.template: rule_for(route) for route in ROUTES}


@pytest.mark.slow
def test_every_route_lets_in_those_it_should_and_survives_any_input(club):
    visits = crawl(club)
    assert [str(v) for v in visits if v.response.status_code >= 500 or v.late_queries] == []
    assert not [str(v) for v in visits if v.writes and v.submission.method != "POST"]
    working = {v.route for v in visits if v.writes or v.response.status_code == 200}
    needs_more = {DESK + path for path in ("deleted/", "restore/", "erase/")}
    needs_more.add("/c/{slug}/logo/{digest}.webp")
    assert {route.template for route in set(ROUTES) - working} == needs_more

    helper = helper_of(club)
    outsiders = [Client(), Secretary.create().client, Night(club.ladder.slug).client]
    requests = [(route, Submission("POST", address)) for route, address in addresses(club)]
    for route, submission in [*requests, *((v.route, v.submission) for v in visits)]:
        rule = route.view.rule
        if rule is Rule.HELPER and submission.method == "POST":
            rule = Rule.ORGANISER  # a helper may only look
        barred = {Rule.HELPER: outsiders, Rule.ORGANISER: [*outsiders, helper]}.get(rule, [])
        for client in barred:
            with undone() as writes:
                assert (submission.send(client).status_code, writes) == (403, []), submission

    lots = random.Random(1)
    for visit in visits:  # after a write, `crashes` opens this address and its desk
        visit.night = SimpleNamespace(client=club.client, url=club.url)
    tries = lots.sample(list(mischief.one_field_wrong(visits)), TRIES)
    tries += [(visit, mischief.any_shape(visit, lots)) for visit in mischief.targets(visits)]
    tries += mischief.nul_in_each_field(visits)
    assert mischief.crashes(tries) == []


@pytest.mark.slow
def test_a_helper_is_shown_nothing_private(club):
    links = [*Link.objects.all(), *ClubLink.objects.exclude(name="Sam")]
    keys = club.club.members.values_list("key", flat=True)
    secrets, helper = [BORN, NOTE, *keys, *(link.secret for link in links)], helper_of(club)
    for _route, address in addresses(club):
        if "/people/" not in address:  # a page that refuses may repeat its own address
            assert not [each for each in secrets if each in helper.get(address).text], address
