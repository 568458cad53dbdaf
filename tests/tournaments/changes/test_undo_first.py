"""“Undo that first” goes on to the undo that was asked for."""

from tests.mistakes import board, helper_of, press, results, revision, undo
from tests.night import text


def blocked(night, number):
    return night.client.post(f"{night.url}manage/undo/", {"revisions": number}, follow=True)


def test_it_finishes_the_undo_that_was_asked_for_and_one_redo_brings_both_back(new_night):
    night = new_night(4).play(1)
    last_result = revision(night)
    night.draw()

    page = press(night, blocked(night, last_result), "Undo that first")

    assert night.event.phase.draft is None and results(night)[1] == "??"
    press(night, page, "Redo", "#messages")
    assert night.event.phase.draft and results(night)[1] != "??"


def test_each_further_change_in_the_way_is_named_before_it_is_undone(new_night):
    night = new_night(4)
    night.start_round()
    published = revision(night)
    night.finish_round("==")

    page = press(night, blocked(night, published), "Undo that first")

    assert results(night) == ["==", "??"] and "board 1" in text(page)
    press(night, page, "Undo that first")
    assert night.event.sheet(1).is_draft


def test_a_helper_is_not_told_what_the_organiser_did_since(new_night):
    night = new_night(2)
    night.start_round()
    sam = helper_of(night)
    sam.enter(board(night), "10")
    entered = revision(night)
    night.post("finish/", early="")

    said = undo(sam, entered)

    assert said == "Not undone, because a later change depends on it. Ask the organiser."
