import random

import pytest
from django.test import Client

from pairing.pairs import Why
from tests.night import soup, text
from tests.tournaments.views.desk.taps import add, byes, why
from tournaments.display.why import _BY_COLOUR, _SENTENCES, explain


def test_every_reason_has_a_sentence():
    assert {*_SENTENCES, *_BY_COLOUR} == set(Why)


def test_the_first_round_and_its_bye_are_explained(new_night):
    night = new_night(5)
    assert "top half of the starting list meets the bottom half" in why(night, 1, 1)
    assert "Elif Kaya was the lowest placed" in why(night, 1, 5)
    links = soup(night.get()).select("#tables > li .board-menu .why")
    assert len(links) == 3
    assert "top half" in text(night.client.get(links[0]["href"]))


def test_the_score_group_and_the_colours_due_are_explained(new_night):
    night = new_night(8).play()
    night.draw()
    said = why(night, 2, 1)
    assert "same score group, on 1 point" in said
    assert night.pairs(2)[0] == (3, 1)
    assert "Both were due Black, and Ana Ruiz had the better claim" in said


def test_a_float_and_an_avoided_rematch_name_the_right_people_after_a_late_entry(new_night):
    night = new_night(4, planned_rounds=2)
    night.enter(night.start_round().boards[1], "==")  # Dev - Ben
    night.finish_round()
    night.start_round()
    add(night, 5)
    assert "Ana Ruiz, on 1 point, floated down to meet Ben Okafor, on ½ point." in why(night, 2, 1)
    night = new_night(4, planned_rounds=2).play(1, "==")
    night.draw()
    assert "would have met Cleo Marsh, but they have already played" in why(night, 2, 1)


def test_scores_are_not_quoted_once_a_correction_has_changed_them(new_night):
    night = new_night(8).play()
    night.start_round()
    night.enter(night.event.sheet(1).boards[0], "01", confirmed="on")
    assert "They were in the same score group." in why(night, 2, 1)


@pytest.mark.parametrize("system", ["club-dutch", "monrad", "dutch"])
@pytest.mark.slow
def test_every_board_and_bye_of_a_night_has_reasons_that_name_its_colours(new_night, system):
    night, lots = new_night(11, system=system, planned_rounds=5), random.Random(5)
    for number in range(1, 6):
        for board in night.start_round().boards:
            night.enter(board, lots.choice(["10", "==", "01"]))
        assert "odd" in why(night, number, *byes(night, number))
        for table in night.event.sheet(number).tables:
            said = explain(table.white)
            assert "No reasons" not in said
            assert f"{table.white.competitor} was due Black" not in said
            assert f"{table.black.competitor} was due White" not in said


def test_the_look_ahead_is_given_as_a_reason(new_night):
    night = new_night(6, planned_rounds=5).play(5, "==")
    said = [explain(table.white) for sheet in night.event.sheets for table in sheet.tables]
    assert any("Looking ahead" in sentence for sentence in said)


def test_only_the_desk_is_told_why(new_night):
    night = new_night(4)
    link = soup(night.get()).select_one(".why")["href"]
    assert Client().get(link).status_code == 403
    assert not soup(new_night(4, system="round-robin").get()).select(".why")
