import pytest

from tests.night import NAMES, Night, soup, text

pytestmark = pytest.mark.django_db


def knockout(players=4, **form):
    return Night.create(players, **{"system": "knockout"} | form)


def places(night):
    return {line.competitor.entrant.entry: line.place for line in night.event.final_lines}


def field(night, number):
    return sorted(map(sorted, night.pairs(number)))


def first_table(night, number=1):
    return night.event.sheet(number).tables[0]


def upset(night, number=1, **fields):
    """Turns the first table's result round."""
    board = first_table(night, number).boards[0]
    return night.enter(board, board.game.result[::-1], **fields)


def test_seven_players_have_one_bye_and_three_named_rounds():
    night = knockout(7).play(3)
    assert [bye.competitor.name for bye in night.event.sheet(1).byes] == [NAMES[0]]
    assert [s.title for s in night.event.sheets] == ["Quarter-finals", "Semi-finals", "Final"]
    assert field(night, 3) == [[1, 2]]
    assert places(night) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5}
    assert "Finish the tournament" in text(night.get())


def test_the_standings_explain_their_places_until_the_cup_is_won():
    night, note = knockout(4).play(1), "the place that they are already sure of"
    standings = f"/t/{night.event.slug}/standings/"
    assert note in text(night.client.get(standings))
    night.play(1)
    assert note not in text(night.client.get(standings))


def test_nine_players_begin_with_a_play_in():
    night = knockout(9)
    assert (night.event.sheet(1).title, field(night, 1)) == ("Play-in", [[8, 9]])


def test_a_random_draw_gives_nobody_two_byes_while_another_has_had_none():
    night = knockout(9, system="random-knockout").play(4)
    byes = [[bye.competitor.id for bye in sheet.byes] for sheet in night.event.sheets]
    assert list(map(len, byes)) == [1, 1, 1, 0]
    assert byes[0] != byes[1] != byes[2]
    assert places(night)[1] == 1


def test_the_losing_semi_finalists_play_for_third_place():
    night = knockout(third_place="on").play(2)
    assert field(night, 2) == [[1, 2], [3, 4]]
    assert [table.labels for table in night.event.sheet(2).tables] == [[], ["For third place"]]
    assert places(night) == {1: 1, 2: 2, 3: 3, 4: 4}


def test_colours_alternate_in_a_match_which_ends_when_the_lead_cannot_be_caught():
    night = knockout(2, legs=3)
    boards = night.start_round().boards
    assert [board.white.name for board in boards] == [NAMES[0], NAMES[1], NAMES[0]]
    night.enter(boards[0], "01")
    assert not first_table(night).finished
    night.enter(boards[1], "10")
    assert first_table(night).winner.competitor.name == NAMES[1]


@pytest.fixture
def level():
    night = knockout()
    night.enter(night.start_round().boards[0], "==")
    night.finish_round()
    return night


def test_a_level_match_cannot_advance(level):
    assert "the match on board 1 (Ana Ruiz – Dev Patel) is level" in level.draw().said


def test_tiebreak_games_settle_a_level_match(level):
    path = f"matches/{first_table(level).match.pk}/tie-break/"
    for _ in range(2):
        level.post(path, legs=1, count=2)
    assert [b.white.name for b in first_table(level).boards] == [NAMES[0], NAMES[3], NAMES[0]]
    level.post(path, remove="")
    level.post(path, legs=1, count=1)
    level.enter(first_table(level).boards[1], "10")
    level.draw()
    assert field(level, 2) == [[2, 4]]


def test_a_decider_settles_a_level_match_and_its_correction_is_explained(level):
    path = f"matches/{first_table(level).match.pk}/decider/"
    level.post(path, decider="lots", winner="b")
    assert "Dev Patel wins: Drawing of lots" in text(level.get())
    level.start_round()
    assert "Dev Patel has already gone on" in text(level.post(path, winner="w"))
    assert field(level, 2) == [[2, 4]]
    level.post(path, winner="w", confirmed="on")
    assert field(level, 2) == [[1, 2]]


def test_a_double_forfeit_puts_both_out():
    night = knockout()
    night.enter(night.start_round().boards[0], "--")
    night.finish_round()
    assert "Finish the tournament" in soup(night.get()).select_one("#next-step").text
    assert places(night) == {2: 1, 1: 2, 3: 2, 4: 2}


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    night = knockout(8)
    night.enter(night.start_round().boards[0], "--")
    night.finish_round()
    assert [bye.competitor.name for bye in night.start_round().byes] == [NAMES[3]]


def test_correcting_a_winner_who_has_played_on_is_explained_and_spares_the_other_matches():
    night = knockout(8).play(2)
    night.start_round()
    question = text(upset(night))
    assert "Ana Ruiz has already gone on to: Semi-finals." in question
    assert "Hugo Núñez will take that place" in question
    assert "Taken back, with any results: Final." in question
    assert len(night.event.sheets) == 3

    upset(night, confirmed="on")

    assert field(night, 2) == [[2, 3], [4, 8]]
    assert [table.finished for table in night.event.sheet(2).tables] == [False, True]
    assert len(night.event.sheets) == 2
    assert places(night.play(2))[2] == 1


def test_correcting_a_semi_final_changes_the_final_and_the_match_for_third():
    night = knockout(third_place="on").play(1)
    night.start_round()
    upset(night, confirmed="on")
    assert field(night, 2) == [[1, 3], [2, 4]]
    assert places(night.play(1)) == {2: 1, 4: 2, 1: 3, 3: 4}


def test_a_correction_that_keeps_the_winner_leaves_later_rounds_alone():
    night = knockout().play(2)
    night.enter(first_table(night).boards[0], "+-", confirmed="on")
    assert (first_table(night).result, first_table(night, 2).finished) == ("1–0 forfeit", True)


@pytest.mark.parametrize("system", ["knockout", "random-knockout"])
def test_a_leavers_opponent_advances(system):
    night = knockout(system=system, legs=2)
    table = night.start_round().tables[0]
    night.set_status(table.white.competitor.name, "left")
    assert first_table(night).winner.competitor.id == table.black.competitor.id
    night.set_status(table.white.competitor.name, "here")
    assert not first_table(night).finished


def test_someone_who_leaves_between_rounds_forfeits_their_place_in_the_bracket():
    night = knockout().play(1)
    night.set_status(NAMES[0], "left")
    night.start_round()
    assert places(night)[2] == 1


@pytest.mark.parametrize("first_game", ["10", "=="])
def test_a_leavers_opponent_advances_whatever_the_score(first_game):
    night = knockout(2, legs=2 if first_game == "10" else 1)
    night.enter(night.start_round().boards[0], first_game)
    before = [board.game.result for board in first_table(night).boards]
    night.set_status(NAMES[0], "left")
    assert places(night) == {2: 1, 1: 2}
    night.set_status(NAMES[0], "here")
    assert [board.game.result for board in first_table(night).boards] == before


def test_a_game_that_a_correction_makes_necessary_is_forfeited_by_someone_gone_home():
    night = knockout(2, legs=3)
    first, second, _third = night.start_round().boards
    night.enter(first, "10")
    night.enter(second, "01")
    night.set_status(NAMES[1], "left")
    night.enter(first_table(night).boards[1], "10", confirmed="on")
    assert first_table(night).result == "2–1"


def test_a_winner_who_goes_home_keeps_a_match_that_the_opponent_abandoned():
    night = knockout(2, legs=2)
    night.enter(night.start_round().boards[0], "==")
    night.set_status(NAMES[0], "left")
    night.set_status(NAMES[1], "left")
    assert places(night) == {2: 1, 1: 2}


def test_tiebreak_games_do_not_count_once_a_correction_decides_the_match(level):
    level.post(f"matches/{first_table(level).match.pk}/tie-break/", legs=1, count=1)
    level.enter(first_table(level).boards[1], "10")
    assert first_table(level).winner.competitor.name == NAMES[3]
    level.enter(first_table(level).boards[0], "10")
    table = first_table(level)
    assert (table.winner.competitor.name, table.result) == (NAMES[0], "1–0")
    assert "Decided without the tie-break games" in text(level.get())


def test_a_stale_page_cannot_remove_the_games_that_settled_a_match(level):
    path = f"matches/{first_table(level).match.pk}/tie-break/"
    level.post(path, legs=1, count=1)
    level.set_status(NAMES[0], "left")
    level.post(path, remove="")
    assert first_table(level).winner.competitor.name == NAMES[3]


@pytest.mark.parametrize("form", [{}, {"third_place": "on"}, {"system": "random-knockout"}])
def test_finalists_share_first_place_when_the_final_is_not_played(form):
    night = knockout(**form).play(1)
    night.post("finish/", early="")
    assert [line.place_text for line in night.event.final_lines] == ["1=", "1=", "3=", "3="]


@pytest.mark.parametrize("form", [{}, {"third_place": "on"}])
def test_someone_who_misses_a_draw_is_placed_behind_all_who_were_in_it(form):
    night = knockout(5, system="random-knockout", **form).play(1)
    night.set_status(night.event.sheet(1).byes[0].competitor.name, "left")
    night.play(1)
    assert [line.place_text for line in night.event.final_lines] == ["1", "2", "3", "4=", "4="]
