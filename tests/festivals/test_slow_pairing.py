"""A slow "pair all" has the progress page of a single tournament, and can be cancelled."""

import pytest

from pairing.club import pair_club_dutch
from tests import slow_systems
from tests.festivals.day import SCHOOL, Day
from tests.night import soup, text
from tests.tournaments.views.desk.test_slow_pairing import Gate, at_the_end, wait_for
from tournaments.actions.rounds import runs
from tournaments.formats import search, swiss
from tournaments.web import one_pairing

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def gate(monkeypatch, tmp_path):
    """A section of more than four is searched apart, and waits for the gate."""
    monkeypatch.setenv("PAIRING_GATE", str(tmp_path))
    monkeypatch.setattr(search, "LARGEST_QUICK_FIELD", 4)
    monkeypatch.setattr(swiss, "pair_club_dutch", slow_systems.gated)
    monkeypatch.setattr(one_pairing, "_SECONDS_BEFORE_PROGRESS", 0)
    yield Gate(tmp_path)
    (tmp_path / "open").touch()


def press(day):
    return day.post("pair/", due=" ".join(f"{part.slug}:1" for part in day.overview.parts))


def paired(day):
    return [part.name for part in day.overview.parts if part.event.sheets]


def test_two_presses_share_one_run_which_ends_with_its_undo_and_those_left_out(gate):
    day = Day.create({"A": 6, "B": 6, "Lone": 1})
    answers = [press(desk) for desk in (day, Day(day.slug))]
    assert {each.url for each in (*answers, day.get())} == {f"{day.url}manage/pairing/"}
    assert "Pairing the sections…" in text(day.get("pairing/"))
    gate.searches(), gate.open(day)
    page = at_the_end(day)
    assert "Paired: A, B. Undo" in text(page)
    assert "Left out, Lone: fewer than two are here." in text(page)
    assert paired(day) == ["A", "B"] and len(gate.searches()) == 2


def test_cancelling_pairs_no_section(gate):
    day = Day.create({"A": 6, "B": 6})
    press(day), gate.searches()
    day.post("pairing/", run=soup(day.get("pairing/")).select_one("[name=run]")["value"])
    wait_for(day)
    assert "The pairing was cancelled." in text(at_the_end(day)) and paired(day) == []
    press(day), gate.open(day)
    assert paired(day) == ["A", "B"]


def test_many_quick_sections_can_be_cancelled_between_two(monkeypatch):
    day, searched = Day.create({"A": 4, "B": 4, "C": 4}), []

    def cancelled_meanwhile(*arguments):
        searched.append(runs.cancel(day.slug, runs.latest(day.slug).id))
        return pair_club_dutch(*arguments)

    monkeypatch.setattr(swiss, "pair_club_dutch", cancelled_meanwhile)
    assert press(day).said == "The pairing was cancelled."
    assert (len(searched), paired(day)) == (1, [])


def test_a_new_event_leads_to_the_progress_of_its_first_round(gate):
    day = Day.from_list(SCHOOL)
    assert day.get().url == f"{day.url}manage/pairing/"
    gate.open(day)
    assert paired(day) == ["U8", "U10", "U12"]
