from fractions import Fraction

import pytest

from tests.night import NAMES, soup, text
from tests.tournaments.views.desk.table import open_row, submit
from tests.tournaments.views.desk.taps import (
    add,
    book,
    by_hand,
    byes,
    follow,
    ids,
    press,
    seated,
    why,
)

SWISS = ("club-dutch", "monrad", "dutch")
TEAMS = "\n".join(f"{team}: {team} One, {team} Two" for team in ("Ants", "Bees", "Cats", "Dogs"))
HALF = Fraction(1, 2)


def test_the_roll_call_is_alphabetical_and_searchable(new_night):
    page = soup(new_night("Zoe Hart\nÉmile Roux\nadam Fry").get("roll-call/"))
    rows = page.select(".ticks li")
    assert [row["data-find"] for row in rows] == ["adam fry", "emile roux", "zoe hart"]
    assert page.select_one("#find")


@pytest.mark.parametrize("system", [*SWISS, "round-robin", "knockout"])
def test_only_those_who_answer_the_roll_call_are_paired(new_night, system):
    night = new_night(6, system=system, later=system == "round-robin")
    press(night, night.get("roll-call/"), "Clear all")
    for entry in (1, 2, 4, 6):
        press(night, night.get("roll-call/"), NAMES[entry - 1])
    page = night.get("roll-call/")
    assert "4 of 6 here" in text(page)
    press(night, page, soup(page).select_one("#next-step").text)
    assert seated(night, 1) == {1, 2, 4, 6}
    assert byes(night, 1) == {}


def test_ticking_everyone_does_not_bring_back_those_who_left(new_night):
    night = new_night(4).play()
    night.set_status("Ana Ruiz", "left")
    night.set_status("Ben Okafor", "away")
    press(night, night.get("roll-call/"), "Tick all")
    assert [c.is_here for c in night.event.competitors.values()] == [False, True, True, True]


def test_there_is_no_roll_call_once_the_field_has_closed(new_night):
    night = new_night(4, system="round-robin")
    assert "The field closed" in text(night.get("roll-call/"))
    assert "choose “Withdraw”" in night.post("roll-call/", away=ids(night, 1)).said
    assert night.competitor("Ana Ruiz").is_here


def test_an_empty_add_box_says_so(new_night):
    response = new_night(4).post("players/", players="  ")
    assert response.status_code == 422
    assert "Type a name first" in text(response)


@pytest.mark.parametrize("system", SWISS)
@pytest.mark.parametrize(("missed", "points"), [("zero", 0), ("half", 1)])
def test_a_late_entry_gets_the_stated_points_and_the_next_round(new_night, system, missed, points):
    night = new_night(9, system=system).play(2)
    before = night.pairs(1), night.pairs(2)
    add(night, 10, missed=missed)
    assert night.points()["Jon Weber"] == points
    night.start_round()
    assert 10 in seated(night, 3)
    assert (night.pairs(1), night.pairs(2)) == before


@pytest.mark.parametrize("system", SWISS)
def test_a_latecomer_is_seated_against_the_bye_and_no_other_board_moves(new_night, system):
    night = new_night(7, system=system).play()
    sheet = night.start_round()
    night.enter(sheet.boards[0], "==")
    boards, (holder,) = [t.match.pk for t in sheet.tables], byes(night, 2)

    page = follow(night, add(night, 8, missed="half"))
    press(night, page, f"Pair Hugo Núñez with {NAMES[holder - 1]} has the bye")

    sheet = night.event.sheet(2)
    assert [t.match.pk for t in sheet.tables[:3]] == boards
    assert (set(night.pairs(2)[3]), sheet.tables[3].number) == ({8, holder}, 4)
    assert byes(night, 2) == {}
    assert night.points()["Hugo Núñez"] == HALF  # for round 1 alone
    assert sheet.round.version == 2
    assert sheet.round.departure == ("manual" if system == "dutch" else "")
    assert len(night.event.phase.stored_seeds) == 8
    night.finish_round()
    assert len(night.start_round().tables) == 4


def test_two_latecomers_play_each_other_and_a_second_click_changes_nothing(new_night):
    night = new_night(4)
    night.start_round()
    add(night, 5, 6)
    page = night.get()
    press(night, page, "Pair Elif Kaya with Finn Larsen came late")
    revision = night.tournament.revision
    press(night, page, "Pair Elif Kaya with Finn Larsen")
    assert len(soup(page).select("#latecomers button")) == 1
    assert set(night.pairs(1)[2]) == {5, 6}
    assert night.tournament.revision == revision


def test_someone_who_is_playing_is_not_taken_for_a_latecomers_game(new_night):
    night = new_night(4)
    night.start_round()
    add(night, 5)
    assert "Elif Kaya is here without a game" in text(night.get())
    assert "Nobody is free to play now." in text(night.get())
    said = night.post("rounds/1/seat/", who=ids(night, 5, 1)).said
    assert "Ana Ruiz is no longer free to play." in said


def test_a_late_team_plays_the_team_with_the_bye(new_night):
    night = new_night(TEAMS.rpartition("\n")[0], boards=2)
    night.start_round()
    page = follow(night, night.post("players/", players="Dogs: Rex Hound, Fido Pug"))
    assert "Rex Hound, Fido Pug" in text(page)
    press(night, page, "Pair Dogs with")
    assert [len(table.games) for table in night.event.sheet(1).tables] == [2, 2]


def test_pairing_a_round_again_takes_in_the_latecomer_who_had_points_for_it(new_night):
    night = new_night(5)
    night.start_round()
    add(night, 6, missed="half")
    press(night, night.get(), "Withdraw and pair again")
    assert (seated(night, 1), byes(night, 1)) == ({1, 2, 3, 4, 5, 6}, {})


def test_leaving_and_rejoining_earns_nothing_and_changes_no_round(new_night):
    night = new_night(8, planned_rounds=4).play()
    book(night, 1, 3, "F")
    night.start_round()
    paired = night.pairs(2)
    night.set_status("Ana Ruiz", "left")
    assert night.pairs(2) == paired
    night.finish_round("==")
    assert "has left" in book(night, 1, 3, "H").said
    night.start_round()
    paired = night.pairs(3)
    night.set_status("Ana Ruiz", "here")
    assert night.pairs(3) == paired
    assert night.points()["Ana Ruiz"] == 1 + HALF


@pytest.mark.parametrize("system", SWISS)
def test_booked_byes_score_in_their_round_and_are_not_the_allocated_bye(new_night, system):
    night = new_night(8, system=system, later=True)
    for entry, kind in ((1, "H"), (2, "Z"), (3, "F")):
        book(night, entry, 1, kind)
    assert not any(night.points().values())
    night.start_round()
    assert byes(night, 1) == {1: "H", 2: "Z", 3: "F", 8: "U"}
    assert [night.points()[name] for name in NAMES[:3]] == [HALF, 0, 1]
    assert "asked for this bye" in why(night, 1, 1)


def test_a_requested_bye_does_not_bar_the_allocated_one(new_night):
    night = new_night(5, later=True)
    book(night, 5, 1, "Z")
    night.play(1, "==").start_round()
    assert byes(night, 2) == {5: "U"}


def test_the_grid_books_changes_and_cancels(new_night):
    night = new_night(4, planned_rounds=3).play()

    def cells():
        return [
            cell.text.split() for cell in soup(night.get("byes/")).select("li .cells")[0]("button")
        ]

    book(night, 1, 3, "H")
    assert cells() == [["round", "2"], ["round", "3", "½"]]
    book(night, 1, 3, "F", shown="H")
    assert cells()[1] == ["round", "3", "1"]
    book(night, 1, 3, "F", shown="F")
    assert cells()[1] == ["round", "3"]
    assert "already paired in round 1" in book(night, 1, 1, "H").said
    assert "planned rounds" in book(night, 1, 4, "H").said


def test_the_grid_states_the_points_of_each_missed_round(new_night):
    night = new_night(8).play(2)
    add(night, 9)
    book(night, 9, 2, "H")
    assert night.points()["Ines Costa"] == HALF
    book(night, 9, 2, "Z", shown="H")
    assert night.points()["Ines Costa"] == 0


def test_a_bye_booked_for_the_draft_has_it_paired_again(new_night):
    night = new_night(6)
    book(night, 1, 1, "H")
    book(night, 1, 1, "H", shown="H")
    assert night.event.phase.draft_is_stale
    book(night, 1, 1, "H")
    night.start_round()
    assert byes(night, 1) == {1: "H", 6: "U"}


def test_a_house_player_only_evens_the_field_and_gets_no_place(new_night):
    night = new_night(6)
    submit(night, open_row(night, "Ana Ruiz"), "Make house player")
    night.play()
    assert (seated(night, 1), byes(night, 1)) == ({1, 2, 3, 4, 5, 6}, {})
    places = {line.competitor.name: line.place for line in night.event.phase.groups[0].lines}
    assert places["Ana Ruiz"] is None
    assert 1 in places.values()
    night.set_status("Finn Larsen", "left")
    night.start_round()
    assert (seated(night, 2), byes(night, 2)) == ({2, 3, 4, 5}, {})
    add(night, 7)
    assert "Pair Gita Rao with Ana Ruiz house player" in text(night.get())


@pytest.mark.parametrize(("answer", "paired"), [({}, False), ({"leave_out": []}, True)])
def test_pairing_asks_about_a_no_show_and_defaults_to_leaving_them_out(new_night, answer, paired):
    night = new_night(8)
    night.enter(night.start_round().boards[0], "+-")
    assert "still needs results" in press(night, night.get(), "Pair round 2").said
    night.finish_round()
    question = follow(night, press(night, night.get(), "Pair round 2"))
    assert "Leave out Elif Kaya" in text(question)
    assert night.event.sheet(2) is None
    press(night, question, "Pair round 2", **answer)
    assert (5 in night.event.sheet(2).phase.groups[0].history.absent) is not paired
    assert (5 in seated(night, 2) | set(byes(night, 2))) is paired


def test_two_stranded_players_are_paired_in_one_step(new_night):
    night = new_night(8)
    boards = night.start_round().boards  # 1-5, 6-2, 3-7, 8-4
    night.enter(boards[0], "+-")
    answer = night.enter(boards[1], "-+")

    press(night, answer, "Pair Ben Okafor with Ana Ruiz won by forfeit")

    assert set(night.pairs(1)[0]) == {1, 2}
    assert night.pairs(1)[1:] == [(3, 7), (8, 4)]
    assert byes(night, 1) == {5: "Z", 6: "Z"}
    assert not any(night.points().values())
    assert "without a game" not in text(night.get())
    night.finish_round()
    question = text(follow(night, press(night, night.get(), "Pair round 2")))
    assert "Leave out Elif Kaya" in question
    assert "Leave out Finn Larsen" in question


def test_no_shows_who_turn_up_after_all_can_be_paired_by_hand(new_night):
    night = new_night(4)
    for board in night.start_round().boards:  # 1-3, 4-2
        night.enter(board, "+-")
    press(night, night.get(), "Pair Ana Ruiz with Dev Patel")
    by_hand(night, 1, "Pair", 2, 3)
    assert ([set(pair) for pair in night.pairs(1)], byes(night, 1)) == ([{1, 4}, {2, 3}], {})


def test_stranded_teams_are_paired_too(new_night):
    night = new_night(TEAMS, boards=2)
    for board in night.start_round().boards:
        night.enter(board, "-+" if board.game.swapped else "+-")
    present = {white for white, _black in night.pairs(1)}
    press(night, night.get(), f"Pair {night.event.sheet(1).tables[0].white.competitor} with")
    assert seated(night, 1) == present


def test_a_postponed_game_pairs_as_a_draw_until_its_result_comes(new_night):
    night = new_night(4, planned_rounds=3)
    night.enter(night.start_round().boards[0], "PP")
    night.finish_round()
    night.start_round()
    assert night.event.sheet(2).scores_before[ids(night, 1)[0]] == HALF
    assert "still to be played: Ana Ruiz – Cleo Marsh" in text(night.get())
    paired = night.pairs(2)
    night.enter(night.event.sheet(1).boards[0], "01")
    assert (night.points()["Cleo Marsh"], night.pairs(2)) == (1, paired)
    assert "still to be played" not in text(night.get())


@pytest.mark.parametrize("rubbish", ["", "x", "-1", "²", "9" * 5000, "1:2", "1:99999999999:H"])
def test_rubbish_in_any_form_changes_nothing(new_night, rubbish):
    night = new_night(4)
    revision = night.tournament.revision
    names = ("away", "cell", "kind", "who", "do", "seen", "approve", "leave_out", "last_round")
    pages = ("roll-call", "byes", "sign-ups", "keep-apart", "boards")
    for page in (*pages, "rounds/1/hand", "rounds/1/seat", "rounds/1/draw", "rounds/7/hand"):
        assert night.post(f"{page}/", **dict.fromkeys(names, rubbish)).status_code in (302, 422)
    assert night.tournament.revision == revision


def test_two_who_leave_a_round_robin_both_forfeit_their_game(new_night):
    night = new_night(4, system="round-robin")
    night.set_status("Ana Ruiz", "left")
    night.set_status("Ben Okafor", "left")
    assert night.event.sheet(2).places[ids(night, 1)[0]].table.games[0].result == "--"
