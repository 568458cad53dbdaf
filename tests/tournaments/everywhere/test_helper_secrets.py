"""No answer to a helper, refusals included, holds a word that only the organiser may see."""

import re
from dataclasses import replace

import pytest
from django.contrib.messages import get_messages

from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.routes import DESK, ROUTES, addresses_in
from tests.tournaments.everywhere.scenes import BORN, PRIVATE, helper_link, holding, undone
from tournaments.models import Link, SignUp

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("one crawl")]

DESK_ROUTES = [route for route in ROUTES if route.template.startswith(DESK)]


def requests_in(night, visits):
    """Every desk route, all that the organiser sent, and each id that a helper could guess."""
    desk, event = f"{night.url}manage/", night.event
    plain = [
        Submission(method, address)
        for _, address in addresses_in(night, DESK_ROUTES)
        for method in ("GET", "POST")
    ]
    plain += [v.submission for v in visits if v.night is night and v.route in DESK_ROUTES]
    guessed = [
        Submission("POST", f"{desk}undo/", (("revisions", str(revision)), ("shown", "1")))
        for revision in range(1, night.tournament.revision + 2)
    ]
    for sheet in event.sheets[-2:]:
        guessed += [
            Submission("GET", f"{desk}rounds/{sheet.number}/why/{entrant}/")
            for entrant in list(event.competitors)[:3]
        ]
        for game in (board.game for board in sheet.boards[:2]):
            sent = {"game": game.pk, "expected": game.result, "result": "01", "shown": sheet.number}
            for players in ({}, {"white": game.white_id or "", "black": game.black_id or ""}):
                fields = tuple((name, str(value)) for name, value in (sent | players).items())
                guessed.append(Submission("POST", f"{desk}result/", fields))
    return [*plain, *guessed, *(replace(each, htmx=True) for each in guessed)]


def answer(submission, client):
    """All that comes back, with the messages that the next page would show."""
    with undone():
        response = submission.send(client)
    said = " ".join(map(str, get_messages(response.wsgi_request)))
    whole = f"{response.status_code} {response.get('Location')} {response.text} {said}"
    return " ".join(whole.split())


def test_nothing_private_and_nothing_of_the_history_reaches_a_helper(nights, visits):
    night = nights["under way"]
    night.post("sign-ups/", decline=SignUp.objects.filter(tournament=night.tournament).get().pk)
    assert PRIVATE in night.get("history/").text
    for scene, night in nights.items():
        link = helper_link(night)
        client = holding(link)
        secrets = Link.objects.exclude(pk=link.pk).values_list("secret", flat=True)
        unpublic = night.tournament.changes.exclude(
            kind__in=["result", "publish", "draw", "finish"]
        )
        hidden = [*secrets, BORN, PRIVATE, *(str(change.summary) for change in unpublic)]
        for submission in requests_in(night, visits):
            said = answer(submission, client).replace(link.name, "")
            assert not [words for words in hidden if words in said], (scene, submission)


@pytest.mark.parametrize("scene", ["not started", "no-show", "knockout", "groups played"])
def test_a_helper_gets_the_same_answers_with_a_draft_as_without(nights, visits, scene):
    night = nights[scene]
    client = holding(helper_link(night))
    if scene == "knockout":
        night.enter(night.event.current.boards[0], "10", confirmed="on")
    if scene == "groups played":
        night.post("playoff/start/")
        night.publish()
    if night.event.current:
        night.finish_round()
    night.draw()
    number, requests = night.event.phase.draft.number, requests_in(night, visits)

    def answers():
        # The revision, and CSRF tokens.
        varying = re.compile(rf'{re.escape(night.event.stamp)}|"revisions" value="\d+|\b\w{{64}}\b')
        return [varying.sub("", answer(each, client)) for each in requests]

    with_draft = answers()
    night.post(f"rounds/{number}/take-back/")
    assert night.event.phase.draft is None
    for request, before, after in zip(requests, with_draft, answers(), strict=True):
        assert before == after, request
