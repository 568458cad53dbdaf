"""The rating list on the sign-up form."""

import pytest
from django.test import Client
from django.utils import timezone

from tests.festivals.day import Day
from tests.night import Night, soup, text
from tests.tournaments.files.test_results import edit
from tests.tournaments.ratinglists.lists import load_list
from tournaments.models import Player, SignUp
from tournaments.ratinglists import store


@pytest.fixture
def night(db, fide):
    night = Night.create("Ben Okafor\nCleo Marsh", later=True, minutes=15)
    night.post("sign-ups/", open="")
    return night


def sign_up(night, **fields):
    return Client().post(f"{night.url}sign-up/", fields)


def waiting():
    return list(SignUp.objects.values_list("name", "rating", "birth_date", "fide_id"))


def test_suggestions_tell_namesakes_apart_and_are_given_only_while_sign_up_is_open(night):
    shown = text(night.public("sign-up/matches/", name="wre dav"))
    assert "Wren, David 1850 standard · ENG · born 1961" in shown
    assert "Wren, David 1540 · AUS · born 2012" in shown
    assert text(night.public("sign-up/matches/", name="w")) == ""
    night.post("sign-ups/", close="")
    assert not night.tournament.takes_sign_ups
    assert text(night.public("sign-up/matches/", name="wren")) == ""


def test_without_a_script_the_form_asks_once_and_the_answer_fills_it_in(night):
    asked = sign_up(night, name="José Núñez")
    assert waiting() == []
    assert [box["value"] for box in soup(asked).select("[name=listed]")] == ["2200001", "none"]
    assert sign_up(night, name="José Núñez", listed="2200001").status_code == 302
    assert waiting() == [("José Núñez", 2280, "1990", "2200001")]
    approve = soup(night.get("roll-call/")).select_one("#sign-ups [name=approve]")
    night.post("sign-ups/", approve=approve["value"])
    stored = Player.objects.values_list("rating", "title", "federation", "sex")
    assert stored.get(fide_id="2200001") == (2280, "FM", "ESP", "m")


def test_what_was_typed_stands_and_nobody_has_to_be_in_the_list(night):
    sign_up(night, name="wren", rating=1600, listed="3200004")
    sign_up(night, name="Ana Ruiz", listed="none")
    sign_up(night, name="Ida Berg", listed="2200001")  # picked for a name that was then changed
    assert waiting() == [
        ("Wren, David", 1600, "2012", "3200004"),
        ("Ana Ruiz", None, "", ""),
        ("Ida Berg", None, "", ""),
    ]


def test_someone_who_is_only_in_the_national_list_is_found_there(night):
    load_list(b"Code,Name,Club,Rating\n123456A,Ida Berg,Leeds,1650")
    sign_up(night, name="Ida Berg", listed="123456A")
    stored = SignUp.objects.values_list("rating", "club", "national_id")
    assert stored.get() == (1650, "Leeds", "123456A")


def test_strangers_cannot_browse_the_children_of_a_national_list(night):
    born = timezone.now().year - 18
    listed = f"1A,Ida Berg,Leeds,{born},1200\n2B,Otto Berg,York,{born - 1},1650"
    load_list(f"Code,Name,Club,Born,Rating\n{listed}".encode())

    def suggested(**typed):
        return night.public("sign-up/matches/", **typed).text

    assert f"York · born {born - 1}" in suggested(name="berg")
    for typed in ({"name": "berg"}, {"name": "Ida B"}, {"national_id": "1A"}):
        assert "Leeds" not in suggested(**typed)
    whole = suggested(name="berg, ida")
    assert "1200 · Leeds · 1A" in whole and str(born) not in whole
    sign_up(night, name="Ida Berg", listed="1A")
    assert waiting() == [("Ida Berg", 1200, "", "")]
    edit(night, short_names=True)
    assert "York" not in suggested(name="Otto B") and "York" in suggested(name="Otto Berg")


def test_without_a_list_the_form_has_nothing_of_this(night):
    assert "sign_up.js" in night.public("sign-up/").text
    store.remove(store.Publisher.FIDE)
    assert not soup(night.public("sign-up/")).select("#listed, [src*=sign_up]")


def test_an_events_form_takes_the_rating_of_the_chosen_sections_clock(db, fide):
    day = Day.create({"Long": 2, "Quick": 2}, takes_sign_ups=True)
    edit(day.section("Quick"), minutes=3)
    assert "sign_up.js" in day.public("sign-up/").text
    for part in day.overview.parts:
        sent = {"section": part.slug, "name": "Jose Nunez", "listed": "2200001"}
        Client().post(f"{day.url}sign-up/", sent)
    assert sorted(rating for _name, rating, *_ in waiting()) == [2195, 2310]


def test_a_childs_year_of_birth_cannot_be_found_by_trying_years(night):
    born = timezone.now().year - 10
    load_list(f"Code,Name,Born,Rating\n1A,Ida Berg,{born},1200\n2B,Otto Berg,1970,1650".encode())

    def suggested(name, year):
        return night.public("sign-up/matches/", name=name, birth_date=year).text

    assert suggested("Ida Berg", born) == suggested("Ida Berg", born - 1)
    assert "1A" in suggested("Ida Berg", born)
    assert "2B" in suggested("Otto Berg", 1970) and "2B" not in suggested("Otto Berg", 1971)


def test_approval_stores_the_lists_k(night):
    sign_up(night, name="Jose Nunez", listed="2200001")
    night.post("sign-ups/", approve=SignUp.objects.get().pk)
    assert Player.objects.get(fide_id="2200001").k_factor == 20
