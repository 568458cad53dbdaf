from fractions import Fraction

import pytest
from django.test import Client

from tests.night import soup, text
from tests.tournaments.views.desk.taps import press
from tournaments.actions.rounds.ending import finish
from tournaments.actions.write import Actor
from tournaments.models import SignUp
from tournaments.web import rate_limits


@pytest.fixture
def night(new_night):
    night = new_night(4)
    press(night, night.get("roll-call/"), "Open sign-up")
    return night


def ask(night, name, **fields):
    return Client().post(f"{night.url}sign-up/", {"name": name, **fields})


def test_a_sign_up_changes_nothing_until_it_is_approved(night, settings):
    settings.PUBLIC_URL = "https://chess.example"
    assert ask(night, " <b>Zoe</b>  Hart", rating="1500", club="Leeds").status_code == 302
    assert len(night.event.competitors) == 4
    assert "Zoe" not in text(night.public()) + text(night.public("sign-up/"))
    assert "1 sign-up is waiting" in text(night.get())
    page = night.get("roll-call/")
    assert soup(page).select_one("svg.qr + .address")["href"].endswith(f"{night.url}sign-up/")

    press(night, page, "Approve")
    press(night, page, "Approve")

    player = night.competitor("<b>Zoe</b> Hart").player
    assert (player.rating, player.club, len(night.event.competitors)) == (1500, "Leeds", 5)
    assert not SignUp.objects.exists()


def test_the_roll_calls_bar_counts_sign_ups_which_a_long_list_would_hide(night):
    assert not soup(night.get("roll-call/")).select("#roll-bar [href$='#sign-ups']")
    ask(night, "Zoe Hart")
    ana = night.competitor("Ana Ruiz").id
    tapped = night.client.post(f"{night.url}manage/roll-call/", {"away": ana}, HTTP_HX_REQUEST="1")
    for page in (night.get("roll-call/"), tapped):
        link = soup(page).select_one("#roll-bar [href$='#sign-ups']")
        assert link.text == "1 sign-up is waiting for you"


def test_a_finished_tournament_does_not_ask_for_an_answer_to_a_sign_up(night):
    night.play()
    ask(night, "Zoe Hart")
    assert "1 sign-up is waiting" in text(night.get("players/"))
    finish(Actor(night.tournament, "organiser"))
    assert "sign-up is waiting" not in text(night.get("players/"))


def test_approving_all_takes_only_those_shown_with_the_stated_points(night):
    night.play()
    ask(night, "Zoe Hart")
    ask(night, "Yan Wu")
    page = night.get("roll-call/")
    ask(night, "Mickey Mouse")
    press(night, page, "Approve all 2", missed="half")
    assert night.points()["Zoe Hart"] == night.points()["Yan Wu"] == Fraction(1, 2)
    assert "declined: Mickey Mouse" in press(night, night.get("roll-call/"), "Decline").said
    assert len(night.event.competitors) == 6


def test_someone_already_in_the_list_is_marked_here_and_not_entered_twice(night):
    night.set_status("Ana Ruiz", "away")
    ask(night, "ana ruiz")
    page = night.get("roll-call/")
    assert "In the list already" in text(page)
    press(night, page, "Approve")
    assert night.competitor("Ana Ruiz").is_here
    assert len(night.event.competitors) == 4


@pytest.mark.parametrize(
    "fields",
    [{"name": "\u200b"}, {"name": "Zoe", "rating": "99999"}, {"name": "zoe.hart@example.org"}],
)
def test_bad_details_are_pointed_out_and_kept(night, fields):
    response = ask(night, club="Leeds", **fields)
    assert response.status_code == 422
    assert soup(response).select_one("[name=club]")["value"] == "Leeds"
    assert not SignUp.objects.exists()


def test_a_closed_sign_up_takes_nobody(night):
    press(night, night.get("roll-call/"), "Close sign-up")
    assert "Sign-up is closed" in text(ask(night, "Zoe Hart"))
    assert not SignUp.objects.exists()


def test_the_form_is_uncached_needs_its_token_and_is_rate_limited(night, monkeypatch):
    assert "no-store" in night.public("sign-up/")["Cache-Control"]
    strict = Client(enforce_csrf_checks=True)
    assert strict.post(f"{night.url}sign-up/", {"name": "Zoe Hart"}).status_code == 403
    monkeypatch.setitem(rate_limits._ALLOWANCES, rate_limits.Limit.SIGN_UP, (1, 3600))
    assert [ask(night, name).status_code for name in ("Zoe", "Yan")] == [302, 429]


def test_a_second_sign_up_under_a_waiting_name_is_kept(night):
    for club in ("Leeds", "York", "york"):
        ask(night, "Zoe Hart", club=club)
    page = night.get("roll-call/")
    assert text(page).count("Shares a name") == 2
    press(night, page, "Approve all 3")
    assert {"Zoe Hart (Leeds)", "Zoe Hart (York)"} < set(night.points())
    assert SignUp.objects.get().club == "york"
    assert "In the list already" in text(night.get("roll-call/"))

    press(night, night.get("roll-call/"), "Decline")
    ask(night, "Zoe Hart")
    assert "Several players are called" in press(night, night.get("roll-call/"), "Approve").said


def test_a_namesake_of_an_entrant_is_approved_once_something_tells_them_apart(night):
    ask(night, "Ana Ruiz", rating="900")
    pk = SignUp.objects.get().pk
    assert "This is a different Ana Ruiz" in text(night.get("roll-call/"))

    def add(name):
        return night.post("sign-ups/", namesake=pk, **{f"{pk}-name": name}).said

    assert "already in the list" in add("Ana Ruiz") and "type your name" in add("1")
    assert "approved: Ana M. Ruiz" in add("Ana M. Ruiz")
    add("Ana M. Ruiz")
    assert night.competitor("Ana M. Ruiz").rating == 900 and len(night.event.players) == 5
    assert not SignUp.objects.exists()


@pytest.mark.parametrize("field", ["name", "club"])
def test_an_email_address_is_not_published_from_a_players_page_either(night, field):
    page = night.get(f"players/{night.competitor('Ana Ruiz').player.pk}/")
    refused = press(night, page, "Save", **{field: "ana@example.org"})
    assert "Leave out the e-mail address" in text(refused)
    assert "@" not in text(night.public("players/"))
