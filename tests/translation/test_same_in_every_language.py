"""What must not change with the language, and what is typed in it."""

import pytest
from django.utils import translation

from tests.clubs.secretary import Secretary
from tests.night import Night, soup
from tests.translation.made_up import made_up_language, spelt
from tournaments.event.cache import forget_events
from tournaments.files import parts, write_json
from tournaments.files.pgn import rounds_pgn
from tournaments.files.results.players import players_rows
from tournaments.files.text import crosstable_text
from tournaments.forms.player import PlayerForm
from tournaments.models import Player

SPANISH = "Muñoz, Ana\nMunro, Ben\nMuro, Eva\nÁlvarez, Jon"


def files_of(night):
    forget_events()
    event = night.event
    reports = [part.text() for part in parts(event)]
    return [*reports, write_json(event), rounds_pgn(event.published), players_rows(event)]


def test_files_for_programs(new_night):
    night = new_night(6, system="round-robin", groups=2, qualifiers=1).play(3)
    night.post("playoff/start/")
    night.play(1, "+-")
    in_english = files_of(night)
    assert "Group A" in in_english[0] and '[Stage "Final"]' in in_english[-2]
    with made_up_language():
        assert files_of(night) == in_english


def test_a_crosstable_for_people_has_the_letters_of_its_key(new_night):
    night = new_night(2).play(1, "+-")
    with made_up_language():
        text = crosstable_text(night.event)
    assert spelt("2w1F") in text and spelt("1b0F") in text and spelt("4w1: scored") in text


@pytest.mark.parametrize(
    ("language", "listed"),
    [("en-gb", "Ál Muñ Mun Mur"), ("de", "Ál Muñ Mun Mur"), ("es", "Ál Mun Muñ Mur")],
)
def test_names_are_listed_by_the_language_and_seeded_without_it(db, language, listed):
    rated = SPANISH.replace("\n", " 1500\n") + " 1500"
    with translation.override(language):
        event = Night.create(rated, system="dutch").event
        assert all(map(str.startswith, (c.name for c in event.alphabetical), listed.split()))
    seeded = event.phase.groups[0].competitors
    assert [seeded[n].name[:3] for n in range(1, 5)] == ["Álv", "Muñ", "Mun", "Mur"]


def test_a_start_position_has_the_readers_letters_except_in_pgn(new_night):
    with made_up_language():
        night = new_night(4, variant="chess960")
        rank = night.start_round().back_rank
        assert spelt(" ".join(rank)) in soup(night.public()).select_one("#position").text
        assert spelt(rank) in night.public("downloads/").text
        assert f"/{rank} w KQkq" in rounds_pgn(night.event.published)


def test_listed_clubs_are_in_alphabetical_order(db, client):
    names = ["de Toren", "Échiquier", "Zwolle"]
    for name in reversed(names):
        Secretary.create(2, name=name, listed=True)
    assert sorted(names, key=client.get("/").text.index) == names


def test_an_adult_is_shown_and_typed_in_the_readers_language(db):
    with made_up_language():
        assert PlayerForm(row=Player(age="adult"))["age"].value() == spelt("adult")
        for typed in (spelt("Adult"), "ADULT"):
            form = PlayerForm({"name": "Ana Ruiz", "age": typed})
            assert form.is_valid() and form.cleaned_data["age"] == "adult"
