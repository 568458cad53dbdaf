"""No result replaces one from another desk without a question."""

import pytest

from tests.mistakes import board, helper_of, press, results, team_list
from tests.night import Night, soup, text
from tournaments.models import Report

EVENTS = {
    "swiss": {"players": 4},
    "round robin": {"players": 4, "system": "round-robin"},
    "knockout": {"players": 4, "system": "knockout", "legs": 2},
    "teams": {"players": team_list(2, 2), "boards": 2, "system": "round-robin"},
    "bughouse": {"players": team_list(4, 2), "boards": 2, "variant": "bughouse"},
}


def started(new_night, **form):
    night = new_night(**form)
    if not night.event.current:
        night.start_round()
    return night


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("wanted", ["01", "??", "PP"])
def test_every_other_desk_is_asked_and_the_desk_that_entered_it_is_not(new_night, event, wanted):
    night = started(new_night, **EVENTS[event])
    sam, second_laptop = helper_of(night), Night(night.slug)
    night.enter(board(night), "==")
    assert night.enter(board(night, 0, 1), "10").status_code == 200

    for desk in (sam, second_laptop):
        question = desk.enter(board(night, 0, 1), wanted)
        assert question.status_code == 409 and results(night)[0] == "10"
        assert "“1–0” was entered at another desk (Organiser, " in text(question)

    label = soup(question).select_one(".question button").get_text().strip()
    press(second_laptop, question, label)
    assert results(night)[0] == wanted


def test_an_answer_holds_only_for_the_result_that_was_asked_about(new_night):
    night = started(new_night, players=4)
    sam = helper_of(night)
    night.enter(board(night), "10")
    question = sam.enter(board(night), "01")
    night.enter(board(night), "==")

    assert press(sam, question, "Change it to 0–1").status_code == 409
    assert results(night)[0] == "=="


def test_accepting_a_report_does_not_replace_a_result_entered_since(new_night):
    night = started(new_night, players=4)
    sam = helper_of(night)
    Report.objects.create(game_id=board(night).game.pk, colour="w", result="10")
    shown = board(night)
    night.enter(shown, "01")

    assert sam.enter(shown, "10").status_code == 409 and results(night)[0] == "01"


def test_the_result_of_a_game_postponed_at_another_desk_is_one_tap(new_night):
    night = started(new_night, players=4)
    night.enter(board(night), "PP")
    assert helper_of(night).enter(board(night), "10").status_code == 200


def test_correcting_another_desks_earlier_result_is_one_question(new_night):
    night = started(new_night, players=4)
    sam = helper_of(night)
    sam.finish_round("10")
    night.start_round()

    question = night.enter(board(night, 0, 1), "01")

    assert "Correct this earlier result?" in text(question) and "desk (Sam, " in text(question)
    press(night, question, "Change it to 0–1")
    assert results(night)[0] == "01"
