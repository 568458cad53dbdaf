"""An undo does not forget what the phones have shown."""

import pytest

from tests.mistakes import revision, undo
from tests.night import text
from tests.tournaments.views.desk.taps import by_hand


def news(night):
    page = text(night.public())
    return {word for word in ("withdrawn", "have changed") if word in page}


@pytest.fixture
def night(new_night):
    night = new_night(6, later=True)
    night.start_round()
    return night


@pytest.mark.parametrize("steps", [1, 2], ids=["publication", "and the pairing"])
def test_an_undone_publication_is_withdrawn_and_the_next_has_changed(night, steps):
    published = revision(night)
    for step in range(steps):
        undo(night, published - step)
        assert news(night) == {"withdrawn"}
    night.set_status("Ana Ruiz", "away")
    night.start_round()
    assert news(night) == {"have changed"}


def test_undoing_the_draw_of_a_round_robin_withdraws_it(new_night):
    night = new_night(4, system="round-robin", later=True)
    night.draw()
    undo(night)
    assert news(night) == {"withdrawn"}
    night.draw()
    assert news(night) == {"have changed"}


def test_no_new_pairings_are_promised_for_a_cycle_that_is_no_longer_planned(new_night):
    night = new_night(4, system="round-robin")
    night.post("add-cycle/2/")
    night.post("undo/", revisions=f"{revision(night) - 1} {revision(night)}")
    assert len(night.event.published) == 3 and not news(night)


def test_the_same_pairings_put_straight_back_have_not_changed(night):
    undo(night), undo(night)
    assert night.event.current and not news(night)
    night.post("rounds/1/take-back/")
    undo(night)
    assert night.event.current and not news(night)


def test_the_first_pairings_put_back_after_others_have_changed(night):
    first = night.pairs(1)
    night.post("rounds/1/take-back/")
    withdrawn = revision(night)
    night.draw()
    by_hand(night, 1, "Swap", 1, 2)
    night.publish()
    for number in range(revision(night), withdrawn - 1, -1):
        undo(night, number)
    assert (night.pairs(1), night.event.current.round.version) == (first, 3)


def test_undoing_a_swap_in_a_published_round_is_another_change(night):
    by_hand(night, 1, "Swap", 1, 2)
    undo(night)
    assert news(night) == {"have changed"} and night.event.current.round.version == 3


def test_an_earlier_draft_comes_back_in_place_of_a_round_that_was_seen(new_night):
    night = new_night(6, later=True)
    night.draw()
    undo(night)
    discarded = revision(night)
    night.start_round()
    night.post("undo/", revisions=f"{revision(night) - 1} {revision(night)}")

    assert "Done again" in undo(night, discarded)
    night.publish()
    assert news(night) == {"have changed"}
