"""Every route of an event: who gets in, what the public sees, and that no input is an error."""

import random
import re
from collections import deque
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.test import Client

from festivals.models import FestivalLink
from tests.festivals.day import SCHOOL, Day
from tests.night import NAMES, Night
from tests.tournaments.everywhere import mischief
from tests.tournaments.everywhere.crawl import _visit
from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.routes import ALL_ROUTES
from tests.tournaments.everywhere.scenes import undone
from tournaments.actions.rounds import runs
from tournaments.models import Link
from tournaments.web.access import Rule

pytestmark = pytest.mark.slow

ROUTES = [route for route in ALL_ROUTES if route.template.startswith("/e/")]
DESK = "/e/{slug}/manage/"
HELPERS_MAY = {DESK + path for path in ("", "results/", "result/", "results/{section}/undo/")}
ANYONE_MAY = {"/e/new/", "/e/new/preview/", "/e/{slug}/sign-up/"}
BORN, NOTE = "2019-06-05", "Confidential"


def rule_for(route):
    if route.template in ANYONE_MAY:
        return Rule.ANYONE
    if route.template.startswith(DESK):
        return Rule.HELPER if route.template in HELPERS_MAY else Rule.ORGANISER
    return Rule.PUBLIC


@pytest.fixture
def day(db):
    """Short names. Its sections are under way, drafted, not paired, played out and empty."""
    day = Day.from_list(SCHOOL + "\nNoor Haddad,U14\nOtto Berg,U14", short_names="on", later="")
    day.post("sections/", name="Empty")
    night = day.section("U8")
    player = night.competitor(NAMES[0]).player.pk
    night.post(f"players/{player}/", name=NAMES[0], birth_date=BORN, note=NOTE, club="Oak")
    night.post("timetable/", day_1="2031-03-08", time_1="10:00", every=45)
    night.enter(night.start_round().boards[0], "10")
    day.section("U10").draw()
    day.section("U12").post("settings/", system="club-dutch", minutes=9, short_names="on")
    day.post("prizes/new/", cash_1="20", age_to=8)
    day.post("prizes/new/", trophy_1="Shield", counted=2)
    day.section("U14").post("settings/", system="round-robin", short_names="on")
    day.section("U14").play(1)
    night.enter(night.event.current.boards[0], "01")
    day.post("helpers/", name="Sam")
    return day


def addresses(day):
    values = {
        "slug": [day.slug],
        "section": [day.part(name).slug for name in ("U12", "Empty")],
        "entrant_id": [min(day.part("U8").event.competitors)],
        "prize_id": [prize.pk for prize in day.festival.prizes.all()],
        "link_id": [day.festival.links.get(name="Sam").pk],
    }
    return [(route, address) for route in ROUTES for address in route.addresses(values)]


def crawl(day):
    """Each page, and each shape of link and form on it, as the organiser."""
    queue = deque(Submission("GET", address) for _route, address in addresses(day))
    game = day.part("U8").event.current.boards[1].game
    tap = {"game": game.pk, "white": game.white_id, "black": game.black_id, "expected": "??"}
    fields = tuple((name, str(value)) for name, value in (tap | {"result": "10"}).items())
    queue.append(Submission("POST", f"{day.url}manage/result/", fields, htmx=True))
    queue.append(Submission("POST", f"{day.url}manage/finish/", (("due", day.due()),)))
    visits, seen = [], set()
    while queue:
        submission = queue.popleft()
        if (key := (submission.shape, submission.method == "GET" and submission.path)) not in seen:
            seen.add(key)
            visits.append(visit := _visit("event", day, submission))
            found = list(visit.page.submissions()) if visit.page else []
            links = map(urlsplit, visit.page.links if visit.page else ())
            found += [Submission("GET", link.path) for link in links if not link.scheme]
            queue.extend(each for each in found if each.path.startswith("/e/"))
    return visits


def test_every_route_states_the_rule_that_is_listed_here():
    stated = {route.template: getattr(route.view, "rule", "none") for route in ROUTES}
    assert stated == {route.template: rule_for(route) for route in ROUTES}


def test_every_route_lets_in_those_it_should_and_survives_any_input(day):
    visits = crawl(day)
    assert [str(v) for v in visits if v.response.status_code >= 500 or v.late_queries] == []
    assert not [str(v) for v in visits if v.writes and v.submission.method != "POST"]
    run, lock = runs.begin(day.slug, runs.Run("all", 0))
    visits.append(_visit("event", day, Submission("GET", f"{day.url}manage/pairing/")))
    runs.end(day.slug, run, lock)
    working = {v.route for v in visits if v.writes or v.response.status_code == 200}
    only_when_deleted = {DESK + path for path in ("deleted/", "restore/", "erase/")}
    assert {route.template for route in set(ROUTES) - working} - ANYONE_MAY == only_when_deleted

    helper = Client()
    helper.get(day.festival.links.get(name="Sam").get_absolute_url())
    outsiders = [Client(), Day.create().client, Night(day.part("U8").slug).client]
    requests = [(route, Submission("POST", address)) for route, address in addresses(day)]
    for route, submission in [*requests, *((v.route, v.submission) for v in visits)]:
        rule = rule_for(route)
        barred = {Rule.HELPER: outsiders, Rule.ORGANISER: [*outsiders, helper]}.get(rule, [])
        for client in barred:
            with undone() as writes:
                assert (submission.send(client).status_code, writes) == (403, []), submission

    lots = random.Random(1)
    for visit in visits:  # after a write, `crashes` opens these pages
        visit.night = SimpleNamespace(client=day.client, url=day.section("U8").url)
    tries = lots.sample(list(mischief.one_field_wrong(visits)), 150)
    tries += [(visit, mischief.any_shape(visit, lots)) for visit in mischief.targets(visits)]
    tries += mischief.nul_in_each_field(visits)
    assert mischief.crashes(tries) == []


def test_the_public_and_helpers_are_shown_nothing_private(day):
    helper = Client()
    helper.get((sam := day.festival.links.get(name="Sam")).get_absolute_url())
    links = [*Link.objects.all(), *FestivalLink.objects.exclude(pk=sam.pk)]
    drafted = [f'table-{table.match.pk}"' for table in day.part("U10").event.phase.draft.tables]
    secrets = [BORN, NOTE, *(link.secret for link in links), *drafted]
    surnames = [name.split()[1] for name in NAMES[:15]]
    for route, address in addresses(day):
        if rule_for(route) is Rule.HELPER:
            assert not [each for each in secrets if each in helper.get(address).text], address
        elif rule_for(route) is Rule.PUBLIC:
            with undone() as writes:
                response = Client().get(address)
            assert not (writes or response.cookies), address
            assert not [each for each in (*secrets, sam.secret) if each in response.text], address
            assert not set(surnames) & set(re.findall(r"\w+", response.text)), address
