"""The limit on a round robin's games, at it and one past it, from every way in."""

import json
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.night import Night, name_of, player_list, soup, text
from tournaments.actions.entrants import byes, players
from tournaments.actions.write import Actor, RefusedError
from tournaments.event import size
from tournaments.models import Entrant, Game, Player, Tournament
from tournaments.models.stages import MAX_CYCLES
from tournaments.tools.draws import System

pytestmark = pytest.mark.django_db
ADVICE = "Choose a Swiss, or split the field into groups or sections."


@pytest.fixture
def fifteen_games(monkeypatch):
    """A limit that six players reach."""
    monkeypatch.setattr(size, "MAX_SCHEDULED_GAMES", 15)


@contextmanager
def without_the_limit():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(size, "MAX_SCHEDULED_GAMES", 10**9)
        yield


def round_robin(players, **form):
    return Night.create(players, system="round-robin", **form)


def first_page(players, **form):
    fields = {"name": "League", "system": "round-robin", "players": player_list(players)}
    return Client().post("/", fields | form)


@pytest.mark.parametrize(
    ("players", "form", "games"),
    [(101, {}, "5,050"), (72, {"cycles": 2}, "5,112"), (143, {"groups": 2}, "5,041")],
)
def test_the_first_page_refuses_one_player_too_many_and_keeps_the_list(players, form, games):
    page = first_page(players, **form)
    assert page.status_code == 422
    assert f"would have {games} games, and the most is 5,000. {ADVICE}" in text(page)
    assert name_of(players) in soup(page).select_one("textarea[name=players]").text
    assert not Tournament.with_hidden.exists()
    assert first_page(players - 1, later="", **form).status_code == 302


def test_the_first_page_warns_while_the_list_is_typed():
    fields = {"system": "round-robin", "players": player_list(101)}
    assert ADVICE in text(Client().post("/advice/", fields))


def test_every_board_of_a_team_match_counts(fifteen_games):
    assert "would have 20 games" in text(first_page(10, boards=2, team_draw="random"))
    assert first_page(8, boards=2, team_draw="random").status_code == 302


def test_no_generator_makes_more_than_can_be_kept():
    players = System.ROUND_ROBIN.field_sizes[-1]
    assert players * (players - 1) // 2 * MAX_CYCLES <= size.MAX_SCHEDULED_GAMES


def test_settings_cannot_turn_a_large_swiss_into_a_round_robin(fifteen_games):
    night = Night.create(7, later=True)
    page = night.post("settings/", name="League", system="round-robin")
    assert ADVICE in text(page)
    assert night.event.phase.stage.system == "club-dutch"
    night.post("settings/", name="League", system="round-robin", groups=2)
    assert night.event.phase.stage.system == "round-robin"


def test_a_late_entry_or_an_arrival_past_the_limit_is_refused(fifteen_games):
    night = round_robin(6, later=True)
    refused = night.post("players/", players="Zoe Quinn")
    assert ADVICE in refused.said + text(refused)
    night.set_status("Ana Ruiz", "away")
    night.post("players/", players="Zoe Quinn")
    assert ADVICE in night.set_status("Ana Ruiz", "here").said
    assert [c.is_here for c in night.event.competitors.values()] == [False] + [True] * 6


def test_a_cycle_past_the_limit_is_refused(fifteen_games):
    night = round_robin(6)
    assert ADVICE in night.post("add-cycle/2/").said
    assert (night.event.phase.stage.cycles, Game.objects.count()) == (1, 15)


def test_next_week_is_refused_until_enough_are_unticked(fifteen_games):
    with without_the_limit():
        night = round_robin(7)
    everyone = list(night.event.competitors)
    refused = night.post("next-week/", entrants=everyone)
    assert ADVICE in refused.said + text(refused)
    assert Tournament.with_hidden.count() == 1
    night.post("next-week/", entrants=everyone[1:])
    assert Tournament.objects.count() == 2


def test_a_field_that_is_older_than_the_limit_can_shrink_but_not_be_drawn(fifteen_games):
    with without_the_limit():
        night = round_robin(8, later=True)
    assert ADVICE in night.draw().said
    night.set_status("Ana Ruiz", "away"), night.set_status("Ben Okafor", "away")
    night.draw()
    assert Game.objects.count() == 15


def test_a_schedule_that_is_older_than_the_limit_goes_on_a_cycle_at_a_time(fifteen_games):
    with without_the_limit():
        night = round_robin(6, cycles=2)
    night.draw()
    assert Game.objects.count() == 30


@pytest.mark.parametrize("cycles", [1, 2])
def test_an_export_past_the_limit_opens_whole_and_takes_results(fifteen_games, cycles):
    with without_the_limit():
        exported = round_robin(8, cycles=cycles).play().get("tournament.json").content
    page = Client().post("/import/", {"file": SimpleUploadedFile("league.json", exported)})
    assert ("no more rounds can be drawn" in text(page)) == (cycles == 2)
    night = Night(Tournament.objects.latest("pk").slug)
    assert (
        json.loads(night.get("tournament.json").content)["stages"] == json.loads(exported)["stages"]
    )
    night.play().set_status("Ana Ruiz", "left")
    assert night.competitor("Ana Ruiz").has_left


def test_missed_rounds_are_credited_up_to_a_limit(monkeypatch):
    def add(count):
        late = [players.Roster(Entrant(), [Player(name=name_of(9 + n))]) for n in range(count)]
        players.add_players(Actor(night.tournament, "organiser"), late, half_points=True)

    monkeypatch.setattr(byes, "MAX_CREDITED_ROUNDS", 4)
    night = Night.create(4).play(2)
    with pytest.raises(RefusedError, match="at most 2 latecomers at a time"):
        add(3)
    add(2)
    assert (len(night.points()), night.points()[name_of(9)]) == (6, 1)
