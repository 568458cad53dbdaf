"""A slow pairing: one search in a process of its own, with a progress page and a way to cancel."""

import os
import subprocess
import sys
import time

import pytest
from django.test import Client

from pairing.club import pair_club_dutch
from pairing.pairs import Concession
from tests import slow_systems
from tests.night import Night, player_list, soup, text
from tournaments.actions.rounds import runs
from tournaments.formats import search, swiss
from tournaments.models import Change
from tournaments.web import one_pairing

pytestmark = pytest.mark.django_db(transaction=True)


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Gate:
    def __init__(self, folder):
        self.folder = folder

    def searches(self):
        until(lambda: any(self.folder.glob("*.search")))
        return [int(file.stem) for file in self.folder.glob("*.search")]

    def open(self, night):
        (self.folder / "open").touch()
        wait_for(night)


def wait_for(night):
    until(lambda: not runs.latest(night.slug).under_way)


def at_the_end(night):
    return night.client.get(f"{night.url}manage/pairing/", follow=True)


@pytest.fixture(autouse=True)
def five_is_a_large_field(monkeypatch):
    monkeypatch.setattr(search, "LARGEST_QUICK_FIELD", 4)
    monkeypatch.setattr(one_pairing, "_SECONDS_BEFORE_PROGRESS", 60)


@pytest.fixture
def night():
    return Night.create(8, later=True)


@pytest.fixture
def gate(monkeypatch, tmp_path, night):
    monkeypatch.setenv("PAIRING_GATE", str(tmp_path))
    monkeypatch.setattr(swiss, "pair_club_dutch", slow_systems.gated)
    monkeypatch.setattr(one_pairing, "_SECONDS_BEFORE_PROGRESS", 0)
    yield Gate(tmp_path)
    (tmp_path / "open").touch()
    until(lambda: not getattr(runs.latest(night.slug), "under_way", False))


def test_a_search_apart_gives_the_same_pairing_and_no_progress_page_if_it_is_quick(night):
    expected = pair_club_dutch(night.event.phase.groups[0].history, Concession.NONE)
    answer = night.draw()
    assert (answer.url, answer.said) == (f"{night.url}manage/", "Round 1 is paired.")
    assert night.pairs(1) == [(pair.white, pair.black) for pair in expected.pairs]


def test_a_round_that_cannot_be_paired_still_leads_to_the_ways_out():
    night = Night.create(6, planned_rounds=7).play(5)
    assert night.draw().url == f"{night.url}manage/rounds/6/stuck/?concession=rematch"


def test_six_presses_share_one_search(night, gate):
    other = Night(night.slug)
    answers = [desk.draw() for desk in (night, other) * 3]
    assert {(a.url, a.said) for a in answers} == {(f"{night.url}manage/pairing/", "")}
    assert night.get().url == answers[0].url
    page = night.get("pairing/")
    assert "Pairing round 1" in text(page)
    assert soup(page).select_one("noscript meta[http-equiv=refresh]")
    gate.searches(), gate.open(night)
    assert len(gate.searches()) == Change.objects.filter(kind="draw").count() == 1
    for desk in (night, other):
        said = soup(at_the_end(desk)).select_one(".said")
        assert said.text.split() == ["Round", "1", "is", "paired.", "Undo"]


def test_the_script_is_told_to_move_on_when_the_round_is_ready(night, gate):
    def poll():
        return night.client.get(f"{night.url}manage/pairing/", headers={"HX-Request": "true"})

    night.draw()
    assert "Searching for" in text(poll())
    gate.open(night)
    assert poll()["HX-Refresh"] == "true"


def test_cancelling_ends_the_search_and_pairs_nothing(night, gate):
    night.draw()
    [process] = gate.searches()
    night.post("pairing/", run="an earlier one")
    assert not runs.latest(night.slug).cancelled
    night.post("pairing/", run=soup(night.get("pairing/")).select_one("[name=run]")["value"])
    wait_for(night)
    assert "The pairing was cancelled." in text(at_the_end(night))
    assert not night.event.sheets
    if sys.platform != "win32":
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)
    night.draw(), gate.open(night)
    assert night.event.phase.draft


def test_an_outcome_that_is_fetched_twice_is_said_once(night, gate):
    night.draw()
    gate.searches()
    night.post("pairing/", run=runs.latest(night.slug).id)
    wait_for(night)
    night.get("pairing/")  # the redirect after Cancel, which the page's own reload overtakes
    assert text(at_the_end(night)).count("The pairing was cancelled.") == 1


def test_another_request_is_refused_aloud_while_a_pairing_is_under_way(night, gate):
    night.draw()
    assert "Another pairing was under way" in night.draw(concession="rematch").said
    assert "Not published" in night.publish().said


def test_other_tournaments_go_on_and_a_late_entry_is_paired_too(night, gate):
    night.draw(), gate.searches()
    assert Night.create(4, system="monrad").play().event.sheet(1).has_results
    night.post("players/", players="Zoe Quinn\nYan Petrov")
    gate.open(night)
    assert len(night.pairs(1)) == 5


def test_the_first_page_leads_to_the_progress_of_a_slow_first_round(gate):
    fields = {"system": "club-dutch", "players": player_list(8)}
    page = Client().post("/", fields, follow=True)
    assert "Pairing round 1" in text(page)
    gate.open(Night(page.request["PATH_INFO"].split("/")[2]))


def test_a_search_that_crashes_says_so_and_frees_the_tournament(night, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(swiss, "pair_club_dutch", slow_systems.crashing)
        assert "The pairing was interrupted" in night.draw().said
    assert night.draw().said == "Round 1 is paired."


def test_another_worker_sees_the_run_until_its_process_is_killed(night, settings):
    program = (
        "import sys; from django.conf import settings; settings.configure(DATA_DIR=sys.argv[1])\n"
        "from tournaments.actions.rounds import runs\n"
        "held = runs.begin(sys.argv[2], runs.Run('theirs', 1)); print(flush=True); input()"
    )
    command = [sys.executable, "-c", program, str(settings.DATA_DIR), night.slug]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        try:
            assert worker.stdout.readline()
            assert night.draw().url == f"{night.url}manage/pairing/"
        finally:
            worker.kill()
    assert "The pairing was interrupted" in text(at_the_end(night))
    assert night.draw().said == "Round 1 is paired."
