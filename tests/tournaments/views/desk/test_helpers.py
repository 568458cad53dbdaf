import re

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from tests.mistakes import board, helper_of, press, results, revision, state, undo
from tests.night import soup, text
from tournaments.models import Change
from tournaments.web.access import Rule


@pytest.fixture
def night(new_night):
    night = new_night(8)
    night.start_round()
    return night


def desk_routes():
    """Each route under a tournament's manage/, as its name and its arguments."""
    routes = get_resolver().reverse_dict
    for name in (key for key in routes if isinstance(key, str)):
        pattern, arguments = routes[name][0][0]
        if pattern.startswith("t/%(slug)s/manage/"):
            yield name, [argument for argument in arguments if argument != "slug"]


def test_a_new_link_is_shown_as_a_qr_code_once_and_then_hidden_until_tapped(night):
    page = night.client.post(
        f"{night.url}manage/helpers/", {"name": " <i>Sam "}, follow=True, HTTP_HOST="hall.test"
    )
    link = night.tournament.links.get(name="<i>Sam")
    shown = soup(page).select_one("details.helper[open]")
    assert shown.select_one("svg.qr") and "Link for <i>Sam" in shown.get_text()
    assert shown.select_one(".address")["href"] == f"http://hall.test/key/{link.secret}/"
    assert not soup(night.get("helpers/")).select("details.helper[open]")
    assert link.secret not in str(list(Change.objects.values()))


def test_a_helper_enters_results_under_their_name(night):
    assert helper_of(night).enter(board(night), "10").status_code == 200
    assert results(night)[0] == "10" and Change.objects.latest("revision").author == "Sam"


def test_a_helper_can_do_nothing_else(night):
    sam = helper_of(night)
    night.finish_round()
    night.draw()
    before, reached = state(night), set()
    for name, arguments in desk_routes():
        url = reverse(name, kwargs={"slug": night.slug} | dict.fromkeys(arguments, 2))
        answers = sam.client.get(url), sam.client.post(url, {"revisions": revision(night)})
        if get_resolver().resolve(url).func.rule is Rule.ORGANISER:
            assert [answer.status_code for answer in answers] == [403, 403], name
        else:
            reached.add(name)
        assert not any(night.link in answer.content.decode() for answer in answers), name
    assert state(night) == before
    assert reached >= {"manage", "result"} and reached.isdisjoint({"history", "helpers", "delete"})


def test_a_helper_undoes_their_own_result_and_nobody_elses(night):
    sam, kim = helper_of(night), helper_of(night, "Kim")
    answer = sam.enter(board(night), "10")
    assert "Only the organiser" in undo(kim) and results(night)[0] == "10"
    press(sam, answer, "Undo", "#bar")
    assert results(night)[0] == "??"


def test_a_revoked_link_stops_at_once_and_its_results_stay(night):
    sam, kim = helper_of(night, "Sam"), helper_of(night, "Kim")
    kim.enter(board(night), "10")
    address = night.tournament.links.get(name="Kim").get_absolute_url()

    page = press(night, night.get("helpers/"), "Revoke this link")

    assert "The link of Kim is revoked" in text(page) and not soup(page).select("#messages button")
    assert kim.enter(board(night, 1), "10").status_code == Client().get(address).status_code == 403
    assert sam.enter(board(night, 2), "==").status_code == 200
    assert results(night) == ["10", "??", "==", "??"]


def test_only_a_helpers_link_of_this_tournament_is_revoked(night, new_night):
    other = new_night(4)
    theirs = helper_of(other)
    for link in (night.tournament.links.get(), other.tournament.links.get(name="Sam")):
        night.post(f"helpers/{link.pk}/revoke/")
    assert night.get().status_code == theirs.get().status_code == 200


def test_an_organiser_who_tries_a_helpers_link_stays_the_organiser(night):
    helper_of(night)
    night.client.get(night.tournament.links.get(name="Sam").get_absolute_url())
    assert night.get("more/").status_code == 200


@pytest.mark.parametrize("name", ["", " ", "\u200b", "SAM", "organiser", "x" * 41, "a\0b"])
def test_a_name_that_would_not_tell_helpers_apart_is_refused(night, name):
    helper_of(night)
    page = night.post("helpers/", name=name)
    assert page.status_code == 422 and soup(page).select(".errorlist")
    assert night.tournament.links.count() == 2


def test_the_second_of_two_results_sees_both_and_who_entered_the_first(night):
    sam, kim, seen = helper_of(night), helper_of(night, "Kim"), board(night)
    sam.enter(seen, "10")
    kim.enter(board(night, 1), "==")

    answer = night.enter(seen, "01")

    assert answer.status_code == 409 and results(night)[0] == "10"
    assert re.search(r"board 1 was changed to “1–0” \(Sam, \d\d:\d\d\)", text(answer))
    assert "You entered “0–1”" in text(answer)
    press(night, answer, "Change it to 0–1")
    assert results(night)[0] == "01"
