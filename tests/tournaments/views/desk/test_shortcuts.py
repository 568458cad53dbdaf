"""A latecomer and a change by hand, from the round's own page."""

from fractions import Fraction

import pytest

from tests import mistakes
from tests.mistakes import board, helper_of, state, team_list, undo, undoable
from tests.night import soup, text
from tests.tournaments.views.desk.taps import byes, follow, ids, press


@pytest.fixture
def night(new_night):
    night = new_night(5)
    night.start_round()
    return night


def test_a_latecomer_is_added_and_seated_by_one_button_and_one_undo(night):
    before, pairs = state(night), night.pairs(1)
    fields = {"round": 1, "players": "Zoe Quinn 1500", "against": ids(night, 5)}
    page = night.client.post(f"{night.url}manage/players/", fields, follow=True)

    assert night.competitor("Zoe Quinn").rating == 1500 and not byes(night, 1)
    assert night.pairs(1)[:2] == pairs and set(night.pairs(1)[2]) == {5, 6}
    mistakes.press(night, page, "Undo", "#messages")
    assert undoable(state(night)) == undoable(before)


def test_a_latecomer_who_is_only_added_is_offered_a_game(night):
    added = press(night, night.get(), "Add", players="Zoe Quinn", missed="half")
    assert added.url == f"{night.url}manage/"
    assert "Pair Zoe Quinn with Elif Kaya" in text(follow(night, added))
    assert night.points()["Zoe Quinn"] == Fraction(1, 2)


def test_the_next_latecomer_can_meet_the_one_who_waits(new_night):
    night = new_night(4)
    night.start_round()
    assert "and pair with" not in text(night.get())
    press(night, night.get(), "Add", players="Zoe Quinn")
    press(night, night.get(), "Add, and pair with Zoe Quinn", players="Yara Diaz")
    assert set(night.pairs(1)[2]) == {5, 6}


def test_someone_listed_as_not_here_arrives_and_is_not_entered_twice(new_night):
    night = new_night(6, later=True)
    night.set_status("Ana Ruiz", "away")
    night.start_round()
    press(night, night.get(), "Add, and pair with Finn Larsen", players="ana ruiz")
    assert len(night.event.players) == 6 and set(night.pairs(1)[2]) == {1, 6}


def test_a_name_that_is_taken_is_pointed_out_and_kept(night):
    page = press(night, night.get(), "Add, and pair with", players="Ana Ruiz")
    assert page.status_code == 422 and "already in the list" in text(page)
    assert soup(page).select_one("textarea").text.strip() == "Ana Ruiz"


def test_a_latecomer_stays_entered_if_the_opponent_is_no_longer_free(night):
    page = night.get()
    night.set_status("Elif Kaya", "left")
    said = press(night, page, "Add, and pair with Elif Kaya", players="Zoe Quinn").said
    assert "Zoe Quinn is added" in said and "Elif Kaya is no longer free" in said
    assert byes(night, 1) == {5: "U"}


def test_only_the_organiser_of_a_swiss_for_individuals_has_the_box(night, new_night):
    assert soup(night.get()).select("#add-latecomer")
    assert not soup(helper_of(night).get()).select("#add-latecomer, #move, [data-who]")
    assert not soup(night.public()).select("[data-who]")
    for other in (new_night(4, system="round-robin"), new_night(team_list(4, 2), boards=2)):
        assert not soup(other.get()).select("#add-latecomer")


def test_names_can_be_tapped_until_their_board_has_a_result(night):
    night.enter(board(night), "10")
    names = {name.text for name in soup(night.get()).select("[data-who] .name")}
    assert names == {"Ben Okafor", "Dev Patel", "Elif Kaya"}


def test_a_page_from_before_a_change_moves_nobody_even_after_its_undoing(night):
    page, pairs = night.get(), night.pairs(1)
    night.enter(board(night, 1), "10")
    assert "changed places" in press(night, page, "Swap them", who=ids(night, 1, 5)).said
    assert "have changed since" in press(night, page, "Swap them", who=ids(night, 1, 5)).said
    undo(night)
    assert "have changed since" in press(night, page, "Swap them", who=ids(night, 1, 5)).said
    assert night.pairs(1) == pairs


def test_in_a_round_robin_a_tapped_name_can_only_flip_its_colours(new_night):
    night = new_night(4, system="round-robin")
    page, (white, black) = night.get("rounds/2/"), night.pairs(2)[0]
    assert [button["value"] for button in soup(page).select("#move [name=do]")] == ["flip"]
    flipped = press(night, page, "Flip colours", who=ids(night, black))
    assert night.pairs(2)[0] == (black, white) and flipped.url.endswith("/rounds/2/")
