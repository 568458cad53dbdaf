"""Taps taken back, names given twice, and forfeits that come to light late."""

import pytest

from tests.night import soup, text
from tests.tournaments.views.desk.taps import book, by_hand, byes, follow, ids, press, seated
from tournaments.models import SignUp


def test_a_tap_in_the_roll_call_can_be_undone_there(new_night):
    night = new_night(6)
    assert not soup(night.get("roll-call/")).select("#roll-bar [name=revisions]")
    night.post("roll-call/", away=ids(night, 1))
    night.post("roll-call/", away=ids(night, 2))

    press(night, night.get("roll-call/"), "Undo")

    assert [night.competitor(name).is_here for name in ("Ana Ruiz", "Ben Okafor")] == [False, True]


def test_undoing_a_bye_brings_back_the_one_that_it_replaced(new_night):
    night = new_night(6, later=True)
    book(night, 1, 1, "H")
    book(night, 1, 1, "F", shown="H")

    press(night, night.get("byes/"), "Undo")

    night.start_round()
    assert byes(night, 1)[1] == "H"


@pytest.mark.parametrize(
    ("entered", "typed"),
    [("Ana Ruiz", "Ruiz, Ana"), ("Ruiz, Ana", "ana ruiz"), ("Ruiz, Ana", "Ruiz Ana")],
)
def test_a_name_written_the_other_way_round_is_the_same_player(new_night, entered, typed):
    night = new_night(f"{entered} 1500\nBen Okafor 1400\nCleo Marsh 1300")

    assert "is already in the list" in text(night.post("players/", players=f"{typed} 1500"))

    night.post("sign-ups/", open="")
    night.client.post(f"{night.url}sign-up/", {"name": typed})
    assert "In the list already" in text(night.get("roll-call/"))
    night.post("sign-ups/", approve=SignUp.objects.get().pk)
    assert len(night.event.players) == 3


def test_a_player_can_be_renamed_surname_first_but_not_to_someone_else(new_night):
    night = new_night(4)
    page = f"players/{night.competitor('Ana Ruiz').player.pk}/"

    assert "is already in the list" in text(night.post(page, name="Okafor, Ben"))
    night.post(page, name="Ruiz, Ana")

    assert night.competitor("Ruiz, Ana")


def test_the_list_of_players_leads_to_updating_it(new_night):
    night = new_night(4)
    link = soup(night.get("players/")).find("a", string="Update from a list")

    assert link["href"] == f"{night.url}manage/players/import/"


def forfeit(night, board=0, **fields):
    """Corrects a game of round 1, and returns the answer and who did not come."""
    game = night.event.sheet(1).boards[board]
    answer = night.enter(game, "+-", confirmed="1", **fields)
    return answer, game.black_side.competitor.entrant.entry


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("at_once", [False, True])
def test_a_forfeit_entered_after_the_draw_is_asked_about(new_night, published, at_once):
    night = new_night(8).play(1)
    night.start_round() if published else night.draw()

    answer, absent = forfeit(night, **({"pair_again": 2} if at_once else {}))
    if not at_once:
        answer = press(night, night.get(), "Withdraw and pair" if published else "Pair again")
    press(night, follow(night, answer), "Pair round 2")

    assert absent not in seated(night, 2) | set(byes(night, 2))
    assert len(seated(night, 2)) == 6


def test_someone_who_was_kept_in_is_not_asked_about_again(new_night):
    night = new_night(8).play(1)
    _, kept = forfeit(night)
    night.draw()
    _, absent = forfeit(night, board=1)

    question = follow(night, press(night, night.get(), "Pair again"))

    asked = [int(box["value"]) for box in soup(question).select("[name=leave_out]")]
    assert asked == ids(night, absent) != ids(night, kept)


def test_a_late_forfeit_leaves_the_choice_about_changes_made_by_hand(new_night):
    night = new_night(8).play(1)
    night.draw()
    by_hand(night, 2, "Pair", 1, 8)

    answer, _ = forfeit(night, pair_again=2)
    answer = press(night, follow(night, answer), "Pair round 2")

    assert "Keep your changes?" in text(follow(night, answer))


@pytest.mark.parametrize("label", ["Finish the tournament", "Stop early and finish"])
def test_finishing_asks_before_a_postponed_game_becomes_a_draw(new_night, label):
    night = new_night(4)
    night.enter(night.start_round().boards[0], "PP")
    night.play(2)

    question = press(night, night.get(), label)

    assert "Ana Ruiz – Cleo Marsh Round 1, board 1" in text(question)
    assert not night.tournament.finished
    press(night, question, "Finish anyway")
    assert night.tournament.finished


def test_someone_left_out_is_named_under_the_boards_and_seated_in_two_taps(new_night):
    night = new_night(6, later=True)
    night.set_status("Ana Ruiz", "away")
    night.start_round()
    assert "Not here, so not paired Ana Ruiz" in text(night.get())

    press(night, night.get(), "Mark as here")
    press(night, night.get(), "Pair Ana Ruiz with")

    assert 1 in seated(night, 1)
    assert "Not here" not in text(night.get())


def test_taking_the_draw_back_for_a_latecomer_leads_to_the_box_for_their_name(new_night):
    night = new_night(4, system="round-robin")

    page = follow(night, press(night, night.get("players/"), "Take the draw back"))

    assert soup(page).select_one("textarea[name=players]")


def test_swapping_two_opponents_in_a_draft_reverses_their_colours(new_night):
    night = new_night(4)

    press(night, night.get(), "Swap", who=ids(night, 1, 3))

    assert night.pairs(1) == [(3, 1), (4, 2)]
