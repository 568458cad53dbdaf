from datetime import timedelta

import pytest
from django.utils import timezone

from tests.night import soup, text
from tests.tournaments.views.desk.taps import byes, press
from tests.tournaments.views.desk.test_sign_up import ask
from tournaments.models import SignUp


@pytest.fixture
def night(new_night):
    night = new_night(4, planned_rounds=3)
    night.post("sign-ups/", open="")
    return night


def set_form(night, **fields):
    usual = dict.fromkeys(("asks_birth_date", "asks_fide_id", "asks_national_id"), "no")
    response = night.post("sign-ups/form/", **{"asks_club": "optional", **usual, **fields})
    assert response.status_code == 302, soup(response).select(".errorlist")


def asked(night):
    inputs = soup(night.public("sign-up/")).select("main input:not([type=hidden])")
    return {each["name"]: each.has_attr("required") for each in inputs}


def approve(night, label="Approve"):
    return press(night, night.get("roll-call/"), label).said


def test_the_form_asks_only_what_the_organiser_chose(night):
    assert asked(night) == {"name": True, "rating": False, "club": False}
    set_form(night, asks_club="no", asks_birth_date="required", asks_fide_id="optional")
    assert asked(night) == {"name": True, "rating": False, "birth_date": True, "fide_id": False}
    assert "required" in text(ask(night, "Zoe Hart"))
    assert "Write the year alone" in text(ask(night, "Zoe Hart", birth_date="11"))
    assert not SignUp.objects.exists()


def test_approving_keeps_the_answers_and_books_the_byes_as_one_undo(night):
    set_form(night, asks_birth_date="required", asks_national_id="optional", most_byes_asked=2)
    ask(night, "Zoe Hart", birth_date="2014", national_id="A1", byes=[1, 2])
    ask(night, "Yan Wu", birth_date="2015", byes=[2])
    assert "born 2014 · National ID A1 Wants byes in rounds 1, 2" in text(night.get("roll-call/"))
    assert "Zoe Hart has half-point byes in rounds 1, 2." in approve(night, "Approve all")
    player = night.competitor("Zoe Hart").player
    assert (player.birth_date, player.national_id) == ("2014", "A1")
    night.post("undo/", revisions=night.tournament.revision)
    assert [row.byes for row in SignUp.objects.order_by("pk")] == [[1, 2], [2]]
    approve(night, "Approve all")
    night.play(2)
    assert sorted(byes(night, 2).values()) == ["H", "H"]


def test_too_many_byes_or_one_that_is_past_are_refused_aloud(night):
    set_form(night, most_byes_asked=1)
    assert "Tick 1 at most." in text(ask(night, "Zoe Hart", byes=[1, 2]))
    ask(night, "Zoe Hart", byes=[1])
    night.start_round()
    assert "no longer be asked for in round 1" in text(ask(night, "Yan Wu", byes=[1]))
    assert "asked for a bye in round 1, which cannot be booked now" in approve(night)


def test_someone_in_the_list_gets_their_details_and_leaves_the_draft_for_their_bye(night):
    set_form(night, asks_fide_id="optional", most_byes_asked=1)
    ask(night, "Ana Ruiz", fide_id="123 456", byes=[1])
    approve(night)
    assert night.competitor("Ana Ruiz").player.fide_id == "123456"
    assert byes(night, 1)[1] == "H"


def test_an_id_given_twice_holds_nobody_up(night):
    set_form(night, asks_fide_id="required")
    ask(night, "Zoe Hart", fide_id="77")
    ask(night, "Max Hart", fide_id="77")
    assert "Max Hart gave the same ID as Zoe Hart" in approve(night, "Approve all")
    player = night.competitor("Max Hart").player
    assert (player.fide_id, player.note) == ("", "ID 77")


def test_the_cap_counts_those_waiting_and_a_place_given_up_is_free_again(night):
    set_form(night, most_entries=5)
    assert ask(night, "Zoe Hart").status_code == 302
    assert "Every place is taken." in text(ask(night, "Yan Wu"))
    assert "Players are told: Every place is taken." in text(night.get("roll-call/"))
    night.set_status("Ana Ruiz", "left")
    assert ask(night, "Yan Wu").status_code == 302


def test_it_closes_at_the_time_set_on_the_servers_clock(night, settings, monkeypatch):
    settings.TIME_ZONE = "Asia/Tokyo"
    closes = timezone.localtime() + timedelta(hours=1)
    set_form(night, sign_up_closes_at=f"{closes:%Y-%m-%dT%H:%M}")
    assert f"{closes:%H:%M}." in text(night.public("sign-up/"))
    revision = night.tournament.revision
    set_form(night, sign_up_closes_at=f"{closes:%Y-%m-%dT%H:%M}")
    assert night.tournament.revision == revision
    assert ask(night, "Zoe Hart").status_code == 302
    monkeypatch.setattr(timezone, "now", lambda: closes)
    assert "Sign-up has closed." in text(ask(night, "Yan Wu"))
    assert SignUp.objects.count() == 1
