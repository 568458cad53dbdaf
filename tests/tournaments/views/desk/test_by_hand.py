import pytest

from tests.night import soup, text
from tests.tournaments.views.desk.taps import (
    add,
    book,
    by_hand,
    byes,
    flip,
    follow,
    ids,
    press,
    seated,
    why,
)


def labels(night, number):
    return [table.labels for table in night.event.sheet(number).tables]


def test_a_swap_exchanges_two_places_marks_them_and_can_be_published(new_night):
    night = new_night(8)
    page = night.get("rounds/1/hand/")
    press(night, page, "Swap", who=ids(night, 5, 6))
    assert "have changed since" in press(night, page, "Swap", who=ids(night, 5, 6)).said
    assert night.pairs(1) == [(1, 6), (5, 2), (3, 7), (8, 4)]
    assert labels(night, 1) == [["By hand"], ["By hand"], [], []]
    assert "is published" in night.publish().said
    assert (night.event.sheet(1).round.version, night.event.sheet(1).round.departure) == (1, "")


@pytest.mark.parametrize("system", ["monrad", "dutch", "round-robin", "knockout"])
def test_colours_flip_in_every_format(new_night, system):
    night = new_night(4, system=system)
    (white, black), other = night.pairs(1)
    flip(night, 1, white)
    assert night.pairs(1) == [(black, white), other]
    board = night.event.sheet(1).boards[0]
    assert board.white.entrant_id == board.table.white.competitor.id
    assert night.event.sheet(1).round.departure == ("manual" if system == "dutch" else "")


@pytest.mark.parametrize("two", [(1, 2), (2, 1)])
def test_those_who_are_not_swapped_stay_at_their_boards(new_night, two):
    night = new_night(4)
    by_hand(night, 1, "Swap", *two)
    assert night.pairs(1) == [(2, 3), (4, 1)]


def test_the_organiser_chooses_who_gets_the_bye(new_night):
    night = new_night(5)
    by_hand(night, 1, "Bye", 1)
    assert (night.pairs(1), byes(night, 1)) == ([(5, 3), (4, 2)], {1: "U"})
    assert "By hand" in soup(night.get()).select_one(".bye").text


@pytest.mark.parametrize(
    ("two", "pairs", "bye"), [((1, 2), [{1, 2}, {3, 4}], 5), ((1, 5), [{1, 5}, {2, 4}], 3)]
)
def test_pairing_two_leaves_their_opponents_seated(new_night, two, pairs, bye):
    night = new_night(5)
    by_hand(night, 1, "Pair", *two)
    assert ([set(pair) for pair in night.pairs(1)], byes(night, 1)) == (pairs, {bye: "U"})


def test_a_rematch_needs_a_confirmation_and_is_labelled(new_night):
    night = new_night(8).play()
    night.draw()
    drawn = night.pairs(2)
    warning = by_hand(night, 2, "Pair", 1, 5)
    assert "Elif Kaya and Ana Ruiz have already played each other." in text(warning)
    assert night.pairs(2) == drawn
    press(night, warning, "Do it anyway")
    assert labels(night, 2)[night.pairs(2).index((5, 1))] == ["By hand", "Rematch"]
    assert "chose this by hand" in why(night, 2, 1)


def test_a_second_bye_needs_a_confirmation_and_is_labelled(new_night):
    night = new_night(7).play()
    night.draw()
    warning = by_hand(night, 2, "Bye", 7)
    assert "Gita Rao has already had a bye" in text(warning)
    press(night, warning, "Do it anyway")
    assert [bye.label for bye in night.event.sheet(2).byes] == ["Second bye"]


def test_a_third_white_running_needs_a_confirmation_and_is_labelled(new_night):
    night = new_night(8).play()
    night.draw()
    flip(night, 2, 1)
    night.play().draw()
    warning = flip(night, 3, 1)
    assert "Ana Ruiz gets White a third time running" in text(warning)
    press(night, warning, "Do it anyway")
    assert (night.pairs(3)[0][0], labels(night, 3)[0]) == (1, ["By hand", "Colour rule bent"])


def test_a_round_is_paired_from_scratch_and_not_published_half_done(new_night):
    night = new_night(7)
    press(night, night.get("rounds/1/hand/"), "Clear the boards")
    by_hand(night, 1, "Pair", 1, 2)
    by_hand(night, 1, "Bye", 3)
    assert "without a board or a bye: Dev Patel, Elif Kaya" in night.publish().said
    press(night, night.get(), "Pair the rest for me")
    assert [set(pair) for pair in night.pairs(1)] == [{1, 2}, {4, 6}, {5, 7}]
    assert [table.number for table in night.event.sheet(1).tables] == [1, 2, 3]
    assert byes(night, 1) == {3: "U"}
    assert "is published" in night.publish().said


def test_pairing_the_rest_says_when_it_takes_a_rematch(new_night):
    night = new_night(6).play()  # 1-4, 5-2, 3-6
    night.post("rounds/2/empty/")
    by_hand(night, 2, "Pair", 1, 2)
    by_hand(night, 2, "Pair", 4, 5)
    assert "A rule had to give way" in press(night, night.get(), "Pair the rest").said
    assert labels(night, 2)[2] == ["Rematch"]


def test_a_round_that_fide_cannot_pair_is_paired_by_hand_as_a_departure(new_night):
    night = new_night(2, system="dutch", planned_rounds=2).play()
    first = night.pairs(1)
    press(night, follow(night, night.draw()), "Pair by hand")
    press(night, by_hand(night, 2, "Pair", 1, 2), "Do it anyway")
    night.publish()
    assert night.pairs(2) == [first[0][::-1]]
    assert night.event.sheet(2).round.departure == "manual"
    assert "a departure from FIDE’s rules" in text(night.get())


@pytest.mark.parametrize(("answer", "kept"), [("Keep them", True), ("Pair everyone", False)])
def test_changes_by_hand_are_not_thrown_away_without_a_word(new_night, answer, kept):
    night = new_night(8)
    by_hand(night, 1, "Pair", 1, 2)
    add(night, 9, 10)
    question = follow(night, press(night, night.get(), "Pair again"))
    assert "Ana Ruiz – Ben Okafor" in text(question)
    press(night, question, answer)
    assert ((1, 2) in night.pairs(1)) is kept
    assert seated(night, 1) == set(range(1, 11))
    assert "is published" in night.publish().said


def test_a_hand_made_board_goes_when_one_of_its_players_does(new_night):
    night = new_night(9)
    by_hand(night, 1, "Pair", 1, 2)  # and so 5 meets 6
    by_hand(night, 1, "Bye", 3)
    night.post(f"entrants/{ids(night, 8)[0]}/remove/")
    night.set_status("Elif Kaya", "away")
    book(night, 4, 1, "H")
    press(night, follow(night, night.draw()), "Keep them")
    assert (1, 2) in night.pairs(1)
    assert (seated(night, 1), byes(night, 1)) == ({1, 2, 3, 6, 7, 9}, {4: "H"})
    assert "is published" in night.publish().said


def test_a_published_round_changes_only_where_no_result_is_in(new_night):
    night = new_night(8)
    night.enter(night.start_round().boards[0], "10")
    assert "has a result" in by_hand(night, 1, "Swap", 1, 2).said
    assert "has a result" in flip(night, 1, 1).said
    assert "has results" in night.post("rounds/1/re-pair/").said
    by_hand(night, 1, "Swap", 2, 3)
    assert night.pairs(1) == [(1, 5), (6, 3), (2, 7), (8, 4)]
    assert night.event.sheet(1).round.version == 2


@pytest.mark.parametrize("system", ["club-dutch", "dutch", "knockout"])
def test_a_published_round_is_paired_again_in_one_change(new_night, system):
    night = new_night(8, system=system).play()
    night.start_round()
    night.enter(night.event.sheet(1).boards[0], "10")
    revision, page = night.tournament.revision, night.get()
    press(night, page, "Withdraw and pair again")
    press(night, page, "Withdraw and pair again")
    assert night.tournament.revision == revision + 1
    assert night.event.public.current.number == 1
    night.publish()
    assert night.event.public.current.round.version == 2


def test_pairing_again_when_the_rules_allow_no_pairing_leads_to_the_ways_out(new_night):
    night = new_night(4, planned_rounds=2).play()
    night.start_round()
    night.set_status("Ben Okafor", "left")
    night.set_status("Dev Patel", "left")
    page = follow(night, night.post("rounds/2/re-pair/"))
    assert "cannot be paired by the rules" in text(page)


def test_a_withdrawn_round_leaves_the_phones_and_keeps_its_booked_byes(new_night):
    night = new_night(5, later=True)
    book(night, 1, 1, "H")
    night.start_round()
    press(night, night.get(), "Withdraw round 1")
    assert night.event.public.current is None
    assert night.start_round().round.version == 2
    assert byes(night, 1) == {1: "H"}


@pytest.mark.parametrize("published", [False, True])
def test_a_swap_in_a_seeded_first_round_holds_through_the_bracket(new_night, published):
    night = new_night(7, system="knockout")
    if published:
        night.publish()
    by_hand(night, 1, "Swap", 1, 7)
    assert byes(night, 1) == {7: "U"}
    night.publish()
    night.finish_round()
    night.draw()
    assert [set(pair) for pair in night.pairs(2)] == [{7, 4}, {1, 3}]
    assert "Only colours can change" in text(night.get("rounds/2/hand/"))


def test_a_swap_in_a_playoff_does_not_date_its_draft(new_night):
    night = new_night(8, planned_rounds=1, qualifiers=4).play()
    night.post("playoff/start/")
    night.draw()
    (a, b), (c, d) = night.pairs(2)
    by_hand(night, 2, "Swap", b, d)
    assert "is published" in night.publish().said
    night.finish_round()
    night.draw()
    assert set(night.pairs(3)[0]) == {min(a, d), min(c, b)}


def test_any_round_of_a_random_knockout_can_be_changed(new_night):
    night = new_night(8, system="random-knockout").play()
    night.draw()
    (a, b), (c, d) = night.pairs(2)
    by_hand(night, 2, "Pair", a, c)
    assert sorted(map(sorted, night.pairs(2))) == sorted(map(sorted, [(a, c), (b, d)]))
    assert "swap them with someone" in by_hand(night, 2, "Bye", a).said


def test_a_round_robins_opponents_are_fixed(new_night):
    night = new_night(4, system="round-robin")
    seen = soup(night.get("rounds/3/hand/")).select_one("[name=seen]")["value"]
    said = night.post("rounds/3/hand/", do="swap", who=ids(night, 1, 2), seen=seen).said
    assert "Only colours can change" in said
