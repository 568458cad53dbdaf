"""What the organiser chose is honoured, or the desk says that it was not."""

import pytest

from tests.mistakes import undo
from tests.night import NAMES, Night, text
from tests.tournaments.forms.test_same_person import settled
from tests.tournaments.views.desk.taps import add, book, by_hand, byes, follow, ids, press, why


def absent_for_two_rounds(new_night):
    night = new_night(7, later=True, planned_rounds=4)
    night.post("roll-call/", away=ids(night, 7)[0])
    night.enter(night.play(1).start_round().boards[0], "==")  # now its byes count
    return night


@pytest.mark.parametrize("where", [{"round": 2}, {}])
def test_a_latecomer_from_the_roll_call_gets_the_half_points_chosen(new_night, where):
    night = absent_for_two_rounds(new_night)
    assert "half-point bye" in add(night, 7, missed="half", **where).said
    assert night.points()[NAMES[6]] == 1
    undo(night)
    assert night.points()[NAMES[6]] == 0 and not night.competitor(NAMES[6]).is_here


def test_a_latecomer_from_the_roll_call_gets_the_rating_typed(new_night):
    night = absent_for_two_rounds(new_night)
    night.post("players/", players=f"{NAMES[6]} 1500", round=2)
    assert night.competitor(NAMES[6]).rating == 1500


def test_an_approved_sign_up_from_the_roll_call_gets_the_half_points_chosen(new_night):
    night = absent_for_two_rounds(new_night)
    night.post("sign-ups/", open="")
    night.client.post(f"{night.url}sign-up/", {"name": NAMES[6]})
    press(night, night.get("roll-call/"), "Approve", missed="half")
    assert night.points()[NAMES[6]] == 1


def keep_apart(night, *entries, **fields):
    return night.post("keep-apart/", who=ids(night, *entries), **fields).said


def keep_them(night):
    page = follow(night, night.draw())
    return page, press(night, page, "Keep them and pair the rest").said


@pytest.mark.parametrize("system", ["club-dutch", "monrad", "dutch"])
def test_a_hand_made_board_that_is_then_kept_apart_is_flagged(new_night, system):
    night = new_night(8, system=system)
    by_hand(night, 1, "Pair", 1, 8)
    assert "Pair it again to part them" in keep_apart(night, 1, 8)
    page, said = keep_them(night)
    assert "were to be kept apart" in text(page) and "although it breaks a rule" in said
    night.publish()
    assert "were to be kept apart" in why(night, 1, 1)
    assert len(night.event.sheet(1).places[ids(night, 1)[0]].table.labels) == 2


def test_a_flag_goes_when_the_two_may_meet_again(new_night):
    night = new_night(8)
    keep_apart(night, 1, 8)
    night.draw()
    press(night, by_hand(night, 1, "Pair", 1, 8), "Do it anyway")
    press(night, night.get("keep-apart/"), "Let them meet")
    keep_them(night)
    assert "kept apart" not in why(night, 1, 1)


def test_keeping_apart_two_who_are_published_together_says_so(new_night):
    night = new_night(8)
    night.publish()
    assert "with Ana Ruiz – Elif Kaya on board 1" in keep_apart(night, 1, 5)
    night.finish_round()
    assert "no later pairing changes" in keep_apart(night, 1, 2, last_round=1)
    assert keep_apart(night, 1, 3) == "Kept apart: Ana Ruiz, Cleo Marsh."


def test_a_hand_made_board_that_cannot_stay_is_named(new_night):
    night = new_night(8)
    by_hand(night, 1, "Pair", 1, 8)
    night.post("roll-call/", away=ids(night, 8)[0])
    assert "could not stay" in keep_them(night)[1]


def test_a_leader_left_with_the_bye_is_not_called_lowest_placed(new_night):
    night = new_night(5, planned_rounds=3).play(1)
    night.post("rounds/2/empty/")
    by_hand(night, 2, "Pair", 3, 4)
    by_hand(night, 2, "Pair", 2, 5)
    assert "Ana Ruiz has the bye" in night.post("rounds/2/pair-the-rest/").said
    said = why(night, 2, 1)
    assert "only among those who were left" in said and "lowest" not in said


def test_pairing_again_after_a_correction_asks_about_hand_made_boards(new_night):
    night = new_night(8, planned_rounds=3).play(1)
    night.draw()
    by_hand(night, 2, "Pair", 1, 8)
    night.publish()
    answer = night.enter(night.event.sheet(1).boards[1], "==", confirmed="on", pair_again=2)
    assert len(night.event.public.sheets) == 1
    press(night, follow(night, answer), "Keep them and pair the rest")
    night.publish()
    assert {1, 8} in map(set, night.pairs(2)) and night.event.sheet(2).round.version == 2


def test_leaving_says_which_byes_go_and_coming_back_books_them_again(new_night):
    night = new_night(8, planned_rounds=4).play(1)
    book(night, 1, 2, "H")
    book(night, 1, 4, "F")
    assert "rounds 2, 4 are cancelled" in night.set_status(NAMES[0], "left").said
    said = night.play(1).set_status(NAMES[0], "here").said
    assert "round 4 is booked again" in said and "round 2 stays cancelled" in said
    assert byes(night.play(2), 4)[1] == "F"


def seeds(night):
    return [competitor.entrant.entry for competitor in night.event.qualification.seeded]


@pytest.mark.parametrize("leavers", [[0], [0, 1], [1, 0], [0, 4], [4, 0]])
def test_qualifiers_who_come_back_have_their_seats_in_an_unpublished_playoff(new_night, leavers):
    night = new_night(6, system="round-robin", qualifiers=4).play(5)
    night.post("playoff/start/")
    for status in ("left", "here"):
        for leaver in leavers:
            night.set_status(NAMES[leaver], status)
    assert seeds(night) == [1, 2, 3, 4]


def test_a_qualifier_who_left_before_the_seeding_is_seeded_on_coming_back(new_night):
    night = new_night(4, system="round-robin", qualifiers=2).play(3)
    night.set_status(NAMES[0], "left")
    night.post("playoff/start/")
    assert "seeded again" in night.set_status(NAMES[0], "here").said
    assert seeds(night) == [1, 2]


def test_a_published_playoff_keeps_the_substitute_and_says_so(new_night):
    night = new_night(4, system="round-robin", qualifiers=2).play(3)
    night.post("playoff/start/")
    night.start_round()
    night.set_status(NAMES[0], "left")
    assert "already published without" in night.set_status(NAMES[0], "here").said
    assert seeds(night) == [3, 2]


@pytest.mark.parametrize("leavers", [[0], [0, 5], [5, 0]])
def test_coming_back_reopens_a_leagues_open_and_postponed_earlier_games(new_night, leavers):
    night = new_night(6, system="round-robin")
    for sheet, outstanding in zip(night.event.sheets, ["PP", "??", "10"], strict=False):
        own = sheet.places[ids(night, 1)[0]].table
        for board in sheet.boards:
            night.enter(board, outstanding if board.table is own else "==")
    before = [board.game.result for sheet in night.event.sheets for board in sheet.boards]
    for status in ("left", "here"):
        said = [night.set_status(NAMES[leaver], status).said for leaver in leavers]
    assert [board.game.result for sheet in night.event.sheets for board in sheet.boards] == before
    assert "rounds 1, 2, 4, 5 are taken back" in said[leavers.index(0)]


def test_a_round_played_meanwhile_stays_forfeited_and_the_desk_says_so(new_night):
    night = new_night(4, system="round-robin").play(1)
    night.set_status(NAMES[0], "left")
    assert "forfeit in round 2 stands" in night.play(1).set_status(NAMES[0], "here").said


@pytest.fixture
def no_show(new_night):
    """Cleo has not come to play Ana, and Elif has the bye."""
    night = new_night(5, planned_rounds=3)
    night.enter(night.start_round().boards[0], "+-")
    return night


def test_a_no_show_who_turns_up_can_play_the_opponent_after_all(no_show):
    press(no_show, follow(no_show, add(no_show, 3, round=1)), "Play Ana Ruiz after all")
    table = no_show.event.sheet(1).tables[0]
    assert table.boards[0].is_playing and not table.match.manual


def test_a_no_show_who_plays_the_bye_leaves_the_opponent_the_point(no_show):
    page = follow(no_show, add(no_show, 3))
    assert "Ana Ruiz keeps the point" in press(no_show, page, "Play Elif Kaya").said
    assert {3, 5} in map(set, no_show.pairs(1)) and no_show.points()[NAMES[0]] == 1
    assert not press(no_show, page, "Play Elif Kaya").said
    assert "no longer free" in press(no_show, page, "Play Ana Ruiz").said


def test_a_forfeits_winner_is_not_said_to_have_come_late(no_show):
    press(no_show, follow(no_show, add(no_show, 3)), "Play Elif Kaya")
    page = no_show.get()
    assert "Add, and pair with Ana Ruiz has a full-point bye" in text(page)
    press(no_show, page, "Add, and pair with Ana Ruiz", players=NAMES[5])
    assert {1, 6} in map(set, no_show.pairs(1))
    add(no_show, 7)
    assert "Add, and pair with Gita Rao came late" in text(no_show.get())


def test_a_no_show_whose_opponent_has_another_game_becomes_a_latecomer(no_show):
    no_show.post("rounds/1/seat/", who=ids(no_show, 1, 5))
    add(no_show, 3, round=1, missed="half")
    assert "Cleo Marsh is here without a game" in text(no_show.get())
    assert byes(no_show, 1) == {3: "H"}


def correct_rating(night, name, rating):
    path = f"players/{night.competitor(name).player.pk}/"
    return press(night, night.get(path), "Save", rating=rating).said


@pytest.mark.parametrize("system", ["club-dutch", "monrad", "dutch"])
def test_a_corrected_rating_moves_the_seed_until_round_4_and_says_which(new_night, system):
    night = new_night(10, system=system, planned_rounds=5).play(1)
    assert "moves from number 10 to 1" in correct_rating(night, NAMES[9], 2500)
    night.play(3)
    assert "stays number 1" in correct_rating(night, NAMES[9], 1000)


def said_after(night, listed):
    assert settled(night.post("players/import/", players=listed)).status_code == 302
    return str(night.tournament.changes.latest("revision").summary)


def test_ratings_updated_from_a_list_say_who_moves(new_night):
    night = new_night(10, planned_rounds=5).play(1)

    def update(**ratings):
        lines = [f"{name} {ratings[name[:3]]}" for name in NAMES if name[:3] in ratings]
        return said_after(night, "\n".join(lines))

    assert "move nobody" in update(Ana=2450, Ben=2440)
    said = update(Ana=2460, Jon=2445)
    assert "Jon Weber moves from number 10 to 2" in said and "Ana Ruiz moves" not in said
    said = update(Fin=2600, Git=2590, Hug=2580, Ine=2570)
    assert "starting order: Finn Larsen, Gita Rao, Hugo Núñez and 1 other" in said
    night.play(3)
    assert "Finn Larsen stays number 1" in update(Fin=1000)


def test_a_corrected_rating_says_that_a_schedule_stays(new_night):
    night = new_night(4, system="round-robin")
    assert "stays number 4" in correct_rating(night, NAMES[3], 2500)


@pytest.mark.parametrize("system", ["club-dutch", "round-robin", "knockout"])
def test_a_correction_in_the_last_round_shows_the_places_that_change(new_night, system):
    night = new_night(2, system=system, planned_rounds=1).play(1, "10")
    board = night.event.current.boards[0]
    question = text(night.enter(board, "01"))
    assert "2 → 1" in question and "1 → 2" in question and "Later rounds" not in question
    assert night.enter(board, "01", confirmed="on").status_code == 200


@pytest.mark.parametrize("system", ["club-dutch", "dutch", "knockout"])
def test_a_draft_that_another_desk_changed_is_not_published_unseen(new_night, system):
    night = new_night(8, system=system)
    page = night.get()
    by_hand(Night(night.slug), 1, "Swap", 1, 2)
    assert "the draft has changed" in press(night, page, "Publish").said
    assert not night.event.published
    press(night, night.get(), "Publish")
    assert night.event.published


def test_a_draft_that_another_desk_paired_again_is_not_published_unseen(new_night):
    night = new_night(8)
    page, other = night.get(), Night(night.slug)
    add(other, 9)
    other.draw()
    assert "the draft has changed" in press(night, page, "Publish").said
    assert not night.event.published
