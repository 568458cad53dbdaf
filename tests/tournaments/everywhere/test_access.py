"""Who gets in where. The rules here are stated apart from the views, so each checks the other."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.routes import DESK, ROUTES, addresses_in, route_of
from tests.tournaments.everywhere.scenes import (
    BORN,
    FOREIGN,
    TWIN_IDS,
    helper_link,
    holding,
    make_twin,
    stored,
    undone,
)
from tournaments.event.rows import TABLES
from tournaments.models import Link
from tournaments.web.access import Rule

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("one crawl")]

# The desk is the organiser's and the rest of a tournament is public, but for these.
HELPERS_MAY = {
    DESK + path
    for path in (
        "",
        "rounds/{number}/",
        "rounds/{number}/why/{entrant_id}/",
        "result/",
        "undo/",
        "standings/",
    )
}
# They store nothing and set no cookie, so their forms go without a token.
GENERATORS = {f"/tools/{name}/" for name in ("round-robin", "swiss", "bracket")}
ANYONE_MAY = {
    "/phones/",
    *("/", "/advice/", "/yours/", "/import/", "/key/{secret}/", "/key/rating-lists/"),
    *("/t/{slug}/sign-up/", "/t/{slug}/sign-up/matches/", "/t/{slug}/report/{game_id}/"),
    "/t/{slug}/players/{player}/not-coming/",
    *("/help/", "/help/{topic}/", "/help/screenshots/{picture}.png"),
    *("/tools/", "/tools/rounds/", "/tools/clock/", "/tools/keep/", *GENERATORS),
}
NO_VIEW_RULE = {"/healthz"}


def rule_for(route):
    if route.template in ANYONE_MAY:
        return Rule.ANYONE
    if route.template.startswith(DESK):
        return Rule.HELPER if route.template in HELPERS_MAY else Rule.ORGANISER
    return Rule.PUBLIC if route.template.startswith("/t/{slug}/") else None


def test_every_route_states_the_rule_that_is_listed_here():
    routes = [route for route in ROUTES if route.template not in NO_VIEW_RULE]
    stated = {route.template: getattr(route.view, "rule", "none") for route in routes}
    assert stated == {route.template: rule_for(route) for route in routes}
    assert stated.keys() >= HELPERS_MAY | ANYONE_MAY


def test_every_route_lets_in_those_it_should_and_nobody_else(nights, visits):
    night, other = nights["under way"], nights["knockout"]
    night.post("helpers/", name="Former")
    former = Link.objects.get(name="Former")
    revoked = holding(former)
    night.post(f"helpers/{former.pk}/revoke/")
    outsiders = {
        "a stranger": Client(),
        "a revoked helper": revoked,
        # This client sends its cookies to every path, as no browser would.
        "another tournament's organiser": other.client,
        "another tournament's helper": holding(helper_link(other)),
    }
    everyone = outsiders | {"a helper": holding(helper_link(night))}
    walked = set()
    for route, submission in _requests(night, visits):
        walked.add(route)
        for who, client in everyone.items():
            rule = rule_for(route)
            barred = rule is Rule.ORGANISER or (rule is Rule.HELPER and who in outsiders)
            with undone() as writes:
                response = submission.send(client)
            case = who, submission
            assert (response.status_code == 403) == (barred or "/key/" in route.template), case
            assert not (writes and (barred or rule is Rule.PUBLIC)), case
            if barred:
                assert "Ana Ruiz" not in response.text, case
    assert walked == set(ROUTES)


def _requests(night, visits):
    """A GET and a POST for each route. The POST is one that the organiser got to work, if any."""
    worked = {v.route: v.submission for v in visits if v.writes and v.night is night}
    for route, address in dict(addresses_in(night)).items():
        yield route, Submission("GET", address)
        yield route, worked.get(route, Submission("POST", address))


def test_whatever_an_organiser_can_change_in_any_scene_a_stranger_cannot(visits):
    for visit in visits:
        if visit.writes and rule_for(visit.route) is not Rule.ANYONE:
            with undone() as writes:
                status = visit.submission.send(Client()).status_code
            assert (status, writes) == (404 if visit.scene == "deleted" else 403, []), str(visit)


def test_a_helper_is_shown_no_secret_link_birth_date_or_draft(nights):
    for night in nights.values():
        client = holding(helper_link(night))
        secrets = Link.objects.exclude(pk=helper_link(night).pk).values_list("secret", flat=True)
        draft = night.event.phase.draft
        drafted = [f'-{table.match.pk}"' for table in draft.tables] if draft else []
        hidden = [*secrets, BORN, *(f'id="table{ending}' for ending in drafted)]
        for _, address in addresses_in(night, [r for r in ROUTES if r.template in HELPERS_MAY]):
            page = Submission("GET", address).send(client).text
            assert not [text for text in hidden if text in page], address


def test_another_tournaments_ids_reach_nothing_of_it(nights, visits):
    twins = [make_twin(night).tournament for night in nights.values()]
    before = list(map(stored, twins))
    tried, shapes = 0, set()
    for visit in sorted(visits, key=lambda visit: not visit.writes):
        if visit.response.status_code >= 400 or visit.submission.shape in shapes:
            continue
        shapes.add(visit.submission.shape)
        for submission in _with_foreign_ids(visit):
            tried += 1
            with undone() as writes:
                response = submission.send(visit.night.client)
                said = " ".join(map(str, getattr(response.wsgi_request, "_messages", ())))
                assert FOREIGN not in response.text + said, submission
                if writes:
                    twin = list(nights).index(visit.scene)
                    assert stored(twins[twin]) == before[twin], submission
                    assert not _keys_into(before[twin], visit.night), submission
    assert tried > 60


def _with_foreign_ids(visit):
    """The request with each of its numbers in turn made a twin's id, and then all of them."""
    own = visit.submission
    if not own.path.startswith(visit.night.url):
        return
    typed = {c["name"] for c in own.controls if c.get("type") in ("number", "date")}
    rest = own.path.removeprefix(visit.night.url)
    fields = [each if each[0] in typed else tuple(map(_shifted, each)) for each in own.fields]
    variants = {
        (_shifted(rest), own.fields),
        (rest, tuple(fields)),
        (re.sub(r"(?<!rounds/)\b\d+", lambda n: _shifted(n[0]), rest), tuple(fields)),
        (re.sub(r"(?<!rounds/)\b\d+", lambda n: _shifted(n[0]), rest), own.fields),
        *(
            (rest, (*own.fields[:at], fields[at], *own.fields[at + 1 :]))
            for at in range(len(fields))
        ),
    }
    for path, changed in sorted(variants - {(rest, own.fields)}):
        yield replace(own, path=visit.night.url + path, fields=changed)


def _shifted(text):
    return re.sub(r"\d+", lambda number: str(int(number[0]) + TWIN_IDS), text)


def _keys_into(twin, night):
    """The tournament's foreign keys that lead to a row of its twin."""
    own = stored(night.tournament)
    ids = {(table, row["id"]) for table, rows in twin.items() for row in rows}
    return ids & {
        (column.related_model.__name__, row[column.attname])
        for model in TABLES
        for column in model._meta.concrete_fields
        if column.is_relation
        for row in own[model.__name__]
    }


def test_no_write_goes_through_without_its_csrf_token(nights, visits):
    night = nights["under way"]
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = night.client.cookies
    assert "csrftoken" in forged.cookies
    for route, address in dict(addresses_in(night)).items():
        for method in ("POST", "PUT", "DELETE"):
            with undone() as writes:
                status = Submission(method, address).send(forged).status_code
            assert not writes, address
            assert status == 403 or route.template in GENERATORS, address
    for visit in visits:
        assert visit.submission.method == "POST" or not visit.writes, str(visit)
        for form in visit.page.submissions() if visit.page else ():
            needs_one = form.method == "POST" and route_of(form.path).template not in GENERATORS
            assert form.has_token == needs_one or not (form.controls or form.fields), form


def test_every_answer_keeps_to_the_content_policy_and_no_desk_page_is_stored(visits):
    for visit in visits:
        headers = visit.response.headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';"), str(visit)
        assert "unsafe" not in headers["Content-Security-Policy"], str(visit)
        assert headers["Referrer-Policy"] in ("same-origin", "no-referrer"), str(visit)
        assert not (visit.page and visit.page.inline_code), str(visit)
        if visit.route.template.startswith(DESK) and visit.response.status_code != 404:
            assert "no-store" in headers["Cache-Control"], str(visit)


def test_the_crawl_gets_a_page_or_a_write_from_every_route(visits):
    """Else the tests here would say little of that route: add a scene in which it works."""
    working = {v.route for v in visits if v.writes or v.response.status_code == 200}
    # The crawl does not hold the installation's link: see ratinglists/test_page.py.
    # Nor is it a second device, which /phones/ waits for: see web/test_first_phone.py.
    assert {route.template for route in set(ROUTES) - working} == {
        "/key/{secret}/",
        "/key/rating-lists/",
        "/phones/",
    }
