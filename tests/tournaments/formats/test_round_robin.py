import pytest

from tests.night import NAMES, Night, soup, text

pytestmark = pytest.mark.django_db


def round_robin(players=6, **form):
    return Night.create(players, system="round-robin", **form)


def schedule(night):
    rounds = (night.pairs(sheet.number) for sheet in night.event.sheets)
    return [" ".join(f"{white}-{black}" for white, black in pairs) for pairs in rounds]


SIX = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
SIX_REVERSED = [" ".join(pair[::-1] for pair in line.split()) for line in SIX]


def test_a_cycle_is_the_berger_table_and_is_public_at_once():
    night = round_robin()
    assert schedule(night) == SIX
    assert "Elif Kaya" in text(night.public("rounds/5/"))


def test_numbers_go_by_rating_then_name_or_as_listed():
    listed = "Zoe 1500\nAbe 1500\nMax 1900"
    for order, names in (("", ["Max", "Abe", "Zoe"]), ("listed", ["Zoe", "Abe", "Max"])):
        group = round_robin(listed, order=order).event.phase.groups[0]
        assert [competitor.name for competitor in group.competitors.values()] == names


def test_an_odd_field_rests_once_each_for_nothing_and_can_finish():
    night = round_robin(5).play(5)
    assert sorted(sheet.byes[0].competitor.name for sheet in night.event.sheets) == sorted(
        NAMES[:5]
    )
    assert sorted(night.points().values()) == [0, 1, 2, 3, 4]
    night.post("finish/")
    assert night.tournament.finished


def test_the_next_cycle_waits_for_no_result_and_the_rounds_before_it_change_places():
    night = round_robin(cycles=2)
    assert "1 of 2 cycles, 5 rounds" in text(night.public())
    night.draw()
    assert schedule(night) == [*SIX[:3], SIX[4], SIX[3], *SIX_REVERSED]
    assert "· 2 cycles, 10 rounds" in text(night.public())


def test_a_setting_keeps_the_plain_order():
    night = round_robin(cycles=2, plain_order="on")
    night.draw()
    assert schedule(night) == SIX + SIX_REVERSED


def test_one_cycle_more_than_planned_is_confirmed_and_reorders_nothing():
    night = round_robin()
    assert "All the planned rounds" in night.draw().said
    assert "one more than you planned" in text(night.get("add-cycle/2/"))
    assert schedule(night) == SIX
    night.post("add-cycle/2/")
    night.post("add-cycle/2/")
    assert schedule(night) == SIX + SIX_REVERSED


def test_random_colours_in_the_last_cycle_keep_opponents_and_order():
    night = round_robin(12, cycles=3, random_last_colours="on", plain_order="on")
    night.draw()
    night.draw()
    first, last = ([night.pairs(n) for n in numbers] for numbers in (range(1, 12), range(23, 34)))
    assert first != last
    assert [list(map(set, pairs)) for pairs in first] == [list(map(set, pairs)) for pairs in last]


def test_results_come_in_any_order_and_the_current_round_is_the_first_unfinished():
    night = round_robin()
    for board in night.event.sheet(4).boards + night.event.sheet(1).boards:
        assert night.enter(board, "10").status_code == 200
    assert night.event.current.number == 2


def test_the_field_is_locked_until_the_draw_is_taken_back():
    night = round_robin()
    assert "take the draw back" in text(night.post("players/", players="Late"))
    night.post("rounds/1/take-back/")
    night.post("players/", players="Late")
    night.draw()
    assert len(night.event.sheets) == 7
    night.enter(night.event.sheet(3).boards[0], "10")
    assert "has results" in night.post("rounds/1/take-back/").said


def test_a_leavers_opponents_get_the_point_and_coming_back_restores_the_games_to_come():
    night = round_robin(cycles=2).play(1)
    ana = night.competitor("Ana Ruiz").id

    def outcomes():
        return "".join(sheet.places[ana].outcome.value for sheet in night.event.sheets)

    night.set_status("Ana Ruiz", "left")
    night.draw()
    assert outcomes() == "1" + "-" * 9
    night.play(2).set_status("Ana Ruiz", "here")
    assert outcomes() == "1--" + "?" * 7


def test_the_game_of_two_leavers_is_lost_by_both_until_one_is_back():
    night = round_robin(4)
    for name in NAMES[:2]:
        night.set_status(name, "left")
    assert night.event.sheet(2).tables[1].boards[0].game.result == "--"
    night.set_status(NAMES[0], "here")
    assert night.event.sheet(2).tables[1].boards[0].game.result == "+-"


@pytest.mark.parametrize(("rounds", "in_standings"), [(2, False), (3, True)])
def test_a_leaver_with_under_half_the_games_drops_out_of_everyones_standings(rounds, in_standings):
    night = round_robin(drop_early_leavers="on").play(rounds)
    night.set_status(NAMES[5], "left")
    night.play(5 - rounds)
    assert (NAMES[5] in night.points()) == in_standings
    assert night.points()[NAMES[0]] == (5 if in_standings else 4)
    assert night.event.sheet(1).tables[0].result == "1–0"


def test_stopping_early_drops_the_rounds_not_begun_and_reopening_draws_them_again():
    night = round_robin().play(2)
    assert "Round 3 still needs results" in night.post("finish/").said
    night.post("finish/", early="")
    assert (night.tournament.finished, schedule(night)) == (True, SIX[:2])
    night.post("reopen/")
    night.draw()
    assert schedule(night) == SIX


def test_the_next_step_is_the_next_open_round_until_all_are_played():
    night = round_robin(4)

    def step(number):
        return soup(night.get(f"rounds/{number}/")).select_one("#next-step").text

    assert [step(1), step(3)] == ["Go to round 2", "Go to round 1"]
    night.play(2)
    assert [step(2), step(3)] == ["Go to round 3", "Finish the tournament"]


def test_a_new_first_board_under_settings_renumbers_the_schedule():
    night = round_robin(4)
    night.post("settings/", first_board=11)
    assert [table.number for table in night.event.sheet(3).tables] == [11, 12]


def test_a_round_of_forfeits_does_not_stand_in_the_way_of_stopping_early():
    night = round_robin(3).play(1)
    night.set_status(NAMES[2], "left")
    night.post("finish/", early="")
    assert night.tournament.finished
    assert len(night.event.sheets) == 1


@pytest.mark.parametrize("players", [2, 3])
def test_coming_back_restores_a_round_that_the_leaving_had_finished(players):
    night = round_robin(players)
    night.set_status(NAMES[1], "left")
    night.set_status(NAMES[1], "here")
    assert all(board.is_playing for sheet in night.event.sheets for board in sheet.boards)


def test_a_leaver_forfeits_a_postponed_game():
    night = round_robin(4)
    night.enter(night.event.current.boards[0], "PP")
    night.set_status(NAMES[0], "left")
    assert night.event.sheet(1).boards[0].game.result == "-+"


def test_half_the_games_is_of_those_that_were_drawn_and_kept():
    night = round_robin(6, drop_early_leavers="on").play(2)
    night.set_status(NAMES[0], "left")
    assert NAMES[0] not in night.points()
    night.post("finish/", early="")
    assert night.points()[NAMES[0]] == 2


def test_a_late_leaver_stays_in_the_standings_of_earlier_rounds():
    night = round_robin(6, drop_early_leavers="on").play(4)
    night.set_status(NAMES[0], "left")
    assert len(night.event.phase.groups[0].lines_after(1)) == 6


def test_a_cycle_of_random_colours_goes_on_as_drawn_after_reopening():
    night = round_robin(6, cycles=3, random_last_colours="on")
    night.draw()
    night.draw()
    drawn = schedule(night)
    night.play(11).post("finish/", early="")
    night.post("reopen/")
    night.draw()
    assert schedule(night) == drawn
