"""Prizes in saved copies and in the results files."""

import json
from pathlib import Path

import pytest

from tests.night import Night
from tests.tournaments.display.test_prize_list import add, awards, create, shown
from tournaments.actions.setup.imports import import_tournament
from tournaments.actions.write import Actor, writing
from tournaments.files.assembly import BadFileError
from tournaments.files.json.reader import read_json
from tournaments.files.json.writer import write_json

pytestmark = pytest.mark.django_db

SAVED = Path(__file__).parents[1] / "transfer" / "version2" / "prizes.json"


@pytest.fixture
def night():
    return create().play(3)


def test_a_saved_file_opens_with_the_same_winners():
    night = Night(import_tournament(read_json(SAVED.read_bytes()).rows).tournament.slug)
    assert shown(night) == [
        ["1st Ana Ruiz €50 + Cup", "1st Cleo Marsh €100"],
        ["1st Dev Patel Cup"],
        ["1st South Cup"],
    ]
    assert json.loads(write_json(night.event)) == json.loads(SAVED.read_bytes())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"places": [{"cents": 1.5}]}, "whole number"),
        ({"places": [{"cents": 1}, {"cents": 2}]}, "cannot pay more"),
        ({"rulings": [{"place": 1, "part": "cash", "entrant": 99}]}, "the id 99"),
        ({"rulings": [{"place": 1, "part": "cash", "entrant": None}] * 2}, "twice"),
    ],
)
def test_a_damaged_prize_in_a_file_is_refused(change, cause):
    document = json.loads(SAVED.read_bytes())
    document["prizes"][0] |= change
    with pytest.raises(BadFileError, match=cause):
        read_json(json.dumps(document).encode())


def test_a_tournament_without_prizes_exports_no_key_for_them(night):
    assert "prize" not in write_json(night.event)


def test_the_results_files_have_the_public_winners(night):
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.tournament, short_names=True)
    add(night, "€12.50", trophies=1, age_to=12, name="<Juniors>")
    page = night.public("downloads/results.html")
    assert awards(page) == shown(night) == [["1st Ben O. €12.50 + Cup"]]
    assert b"<Juniors>" not in page.content
    prizes = night.public("downloads/results.json").json()["tournament"]["prizes"]
    (category,) = prizes["categories"]
    assert (prizes["currency"], prizes["provisional"]) == ("€", True)
    assert category["places"] == [{"cents": 1250, "trophy": "Cup"}]
    (winner,) = category["winners"]
    assert winner.items() >= {"entrant": 2, "name": "Ben O.", "cents": 1250}.items()
    manual = (Path(__file__).parents[3] / "docs" / "results.md").read_text(encoding="utf-8")
    assert [key for key in (*prizes, *category, *winner) if f"`{key}`" not in manual] == []
