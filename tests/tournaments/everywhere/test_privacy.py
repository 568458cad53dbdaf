"""Nothing public depends on a draft or a private detail: with or without, it is the same bytes."""

import re

import pytest
from django.test import Client

from tests.night import NAMES
from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.routes import DESK, ROUTES, addresses_in
from tests.tournaments.everywhere.scenes import BORN, PRIVATE, add_private_details
from tournaments.actions.write import Actor, writing
from tournaments.models import Link, Match, Player
from tournaments.web.access import Rule

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("one crawl")]

OPEN_ROUTES = [
    route
    for route in ROUTES
    if route.template.startswith("/t/") and not route.template.startswith(DESK)
]


def open_requests(night, visits):
    """Every address outside the desk, with each query that a link gives it."""
    queries = {(v.route, v.submission.fields) for v in visits if v.submission.method == "GET"}
    return [
        Submission("GET", address, fields)
        for route, address in addresses_in(night, OPEN_ROUTES)
        for fields in sorted(fields for each, fields in queries if each == route)
    ]


def answers(night, requests, client):
    stamp = night.event.stamp
    found = {}
    for request in requests:
        response = request.send(client)
        body = re.sub(r'(name="csrfmiddlewaretoken" value=)"\w+"', r"\1", response.text)
        # A calendar's form of the stamp: the revision, and when the file was made.
        body = re.sub(r"(?m)^(SEQUENCE:\d+|DTSTAMP:\d{8}T\d{6}Z)", "", body)
        found[request.path, request.fields] = response.status_code, body.replace(stamp, "")
    return found


@pytest.mark.parametrize("scene", ["not started", "no-show", "knockout", "groups played"])
def test_a_draft_changes_nothing_public(nights, visits, scene):
    night = nights[scene]
    if scene == "knockout":
        night.enter(night.event.current.boards[0], "10")
    if scene == "groups played":
        night.post("playoff/start/")
        night.publish()
    if night.event.current:
        night.finish_round()
    night.draw()
    draft = night.event.phase.draft
    requests = open_requests(night, visits)
    # The organiser goes first, and so fills the cache that a stranger is served from.
    with_draft = answers(night, requests, night.client)
    assert answers(night, requests, Client()) == with_draft
    night.post(f"rounds/{draft.number}/take-back/")
    assert not Match.objects.filter(round=draft.round).exists()
    assert answers(night, requests, Client()) == with_draft
    night.start_round()
    assert night.public().text.replace(night.event.stamp, "") != with_draft[night.url, ()][1]


@pytest.mark.parametrize("scene", ["under way", "teams"])
def test_private_details_change_nothing_public(nights, visits, scene):
    night = nights[scene]
    requests = open_requests(night, visits)
    before = answers(night, requests, night.client)
    add_private_details(night, born="1987-11-23")
    assert answers(night, requests, Client()) == before


def test_no_public_answer_holds_a_secret_or_sets_a_cookie(visits):
    hidden = [PRIVATE, BORN, BORN.replace("-", "/"), *Link.objects.values_list("secret", flat=True)]
    for visit in visits:
        if visit.route in OPEN_ROUTES:
            answer = visit.response.serialize().decode()
            assert not [text for text in hidden if text in answer], str(visit)
            if visit.route.view.rule is Rule.PUBLIC:
                assert not visit.response.cookies, str(visit)
                assert "Cookie" not in visit.response.get("Vary", ""), str(visit)


def test_with_short_names_no_surname_or_fide_id_is_public(nights, visits):
    night = nights["under way"]
    requests = open_requests(night, visits)
    with writing(Actor(night.tournament, "organiser"), "players") as write:
        for player in write.event.rows.of(Player).values():
            write.update(player, fide_id=f"77001{player.pk}")
    hidden = re.compile(
        "|".join(["77001", "nunez", *(name.split()[1] for name in NAMES[:9])]), re.I
    )
    assert any(hidden.search(body) for _, body in answers(night, requests, Client()).values())
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.tournament, short_names=True)
    for request, (_, body) in answers(night, requests, Client()).items():
        assert not hidden.search(body), request


def test_a_playoffs_bracket_names_nobody_until_its_first_round_is_published(nights):
    """That the playoff has begun is public, so this draft cannot be compared with none."""
    night = nights["groups played"]
    night.post("playoff/start/")
    for path in ("bracket/", "print/bracket/"):
        assert "Ana Ruiz" not in night.public(path).text
    night.publish()
    assert "Ana Ruiz" in night.public("bracket/").text
