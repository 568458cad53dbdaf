from dataclasses import replace
from random import Random

import pytest

from tests.night import Night
from tests.tournaments.tools.test_links import VERSION_1, mutated
from tournaments.models import Tournament
from tournaments.tools.draws import Draw, Entrant, System
from tournaments.tools.links import pack

pytestmark = pytest.mark.django_db


def kept(visitor, **fields):
    visitor.press(".primary", **fields)
    assert visitor.address.startswith("/t/"), visitor.texts(".errorlist")
    assert visitor.response.status_code == 200
    return Night(visitor.address.split("/")[2])


def assert_same(night, draw):
    history = night.event.phase.groups[0].history
    assert (history.players, history.absent) == (draw.history.players, draw.absent)
    for number, each in enumerate(draw.rounds, 1):
        assert night.pairs(number) == [(game.white, game.black) for game in each.games]


@pytest.mark.parametrize("draw", VERSION_1.values(), ids=lambda draw: draw.system)
def test_numbers_boards_and_results_carry_over(visitor, draw):
    night = kept(visitor.open(f"/tools/keep/?s={pack(draw)}"))
    assert night.event.phase.stage.system == draw.system
    assert_same(night, draw)
    assert night.public().status_code == night.public("standings/").status_code == 200


def test_a_shuffled_double_round_robin_is_kept_under_its_heading(visitor):
    draw = visitor.start("round-robin", 7, length=2, title="Cup").press("[name=shuffle]").draw
    night = kept(visitor.follow("Make it a real tournament"))
    assert_same(night, draw)
    assert (night.tournament.name, night.event.phase.planned_rounds) == ("Cup", 14)


@pytest.mark.parametrize(("tool", "rounds", "tables"), [("swiss", 3, 3), ("bracket", 3, 2)])
def test_the_tournament_plays_on_to_its_end(visitor, tool, rounds, tables):
    visitor.start(tool, 7, third_place="on").follow("Make it a real tournament")
    night = kept(visitor).play(rounds)
    assert night.event.phase.planned_rounds == rounds
    assert len(night.pairs(rounds)) == tables


def test_nothing_is_stored_without_the_passcode(visitor, settings):
    settings.PASSCODE = "en passant"
    visitor.start("swiss", 4).follow("Make it a real tournament")
    assert visitor.press(".primary", passcode="no").texts(".errorlist") == [
        "That is not the passcode."
    ]
    assert not Tournament.objects.exists()
    kept(visitor, passcode="en passant")


def test_another_site_cannot_post_a_draw(visitor):
    visitor.start("swiss", 4).follow("Make it a real tournament")
    assert visitor.client.post(visitor.address).status_code == 403
    assert not Tournament.objects.exists()


def test_a_link_with_a_name_twice_is_not_stored(visitor):
    draw = Draw(System.DUTCH, (Entrant("Ana"), Entrant("ANA")))
    visitor.open(f"/tools/keep/?s={pack(draw)}").press(".primary")
    assert "ANA is in the list twice" in visitor.texts(".errorlist")[0]
    assert not Tournament.objects.exists()


def test_a_swiss_with_nothing_paired_keeps_its_order(visitor):
    draw = replace(visitor.start("swiss", ["Ana", "Ben 2000", "Cho", "Dev 1900"]).draw, paired=())
    night = kept(visitor.open(f"/tools/keep/?s={pack(draw)}"))
    night.start_round()
    assert night.pairs(1) == [(1, 3), (4, 2)]


def test_any_link_is_either_kept_or_explained(client):
    rng = Random(2)
    links = (f"/tools/keep/?s={mutated(rng.choice(list(VERSION_1)), 1, rng)}" for _ in range(60))
    assert {client.post(link, follow=True).status_code for link in links} == {200, 400}


def test_the_rounds_calculator_fills_in_the_first_page(visitor):
    visitor.open("/tools/rounds/?players=7&minutes=15&increment=10")
    page = visitor.follow("Make it a real tournament: Double round robin").page
    assert page.select_one("[name=system]:checked")["value"] == "round-robin"
    values = [
        page.select_one(f"[name={name}]")["value"] for name in ("cycles", "minutes", "increment")
    ]
    assert values == ["2", "15", "10"]


def test_someone_left_out_of_the_next_round_plays_the_one_after(visitor):
    draw = replace(visitor.start("swiss", 7).draw, absent=frozenset({2}), length=4)
    night = kept(visitor.open(f"/tools/keep/?s={pack(draw)}")).play(3)
    second = night.competitor(draw.names[2])
    assert not second.has_left
    places = [sheet.places[second.id] for sheet in night.event.sheets]
    assert [place.outcome.value == "Z" for place in places] == [False, True, False]
