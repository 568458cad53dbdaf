import json
import random

import pytest

from tests.night import NAMES, Night, text
from tests.tournaments.files.nights import imported
from tournaments.files import write_json

pytestmark = pytest.mark.django_db


def knockout(players, **form):
    return Night.create(players, **{"system": "knockout"} | form)


def enter(night, result, number=1, table=0, game=0, confirmed="on"):
    board = night.event.sheet(number).tables[table].boards[game]
    return night.enter(board, result, confirmed=confirmed)


def matches(night, number):
    """Each pair of seeds, and whether their match is over."""
    tables = night.event.sheet(number).tables
    return {tuple(sorted(p)): t.finished for p, t in zip(night.pairs(number), tables, strict=True)}


def later_games(night):
    return [(b.game.pk, b.game.result) for s in night.event.sheets[1:] for b in s.boards]


def assert_whole(night):
    """It exports as a file that opens again, which checks the bracket, and its pages open."""
    copy = imported(write_json(night.event))
    assert [copy.pairs(s.number) for s in copy.event.sheets] == [
        night.pairs(s.number) for s in night.event.sheets
    ]
    pages = (
        night.get(),
        night.get("rounds/1/"),
        night.public("bracket/"),
        night.public("standings/"),
    )
    assert {page.status_code for page in pages} == {200}


def test_reversing_a_match_of_two_games_touches_one_match_and_only_at_the_end():
    night = knockout(8, legs=2).play(2)
    before = later_games(night)
    enter(night, "01")
    assert later_games(night) == before
    assert "Ana Ruiz has gone on." in text(night.get("rounds/1/"))
    assert "Go to round 1" in text(night.get())
    assert "is level" in night.draw().said
    assert_whole(night)
    assert "Hugo Núñez will take that place" in text(enter(night, "10", game=1, confirmed=""))
    assert later_games(night) == before
    enter(night, "10", game=1)
    assert matches(night, 2) == {(4, 8): False, (2, 3): True}


@pytest.mark.parametrize("form", [{}, {"third_place": "on"}, {"system": "random-knockout"}])
@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.slow
def test_clearing_results_and_entering_them_again_changes_nothing(form, number):
    night = knockout(8, **form).play(3)
    before, places = later_games(night), [line.place for line in night.event.final_lines]
    results = [board.game.result for board in night.event.sheet(number).boards]
    for table in range(len(results)):
        enter(night, "??", number, table)
        assert_whole(night)
    assert [line.place for line in night.event.final_lines] == places
    for table, result in enumerate(results):
        enter(night, result, number, table, confirmed="")
    assert later_games(night) == before


def test_matches_two_rounds_on_keep_their_results():
    night = knockout(16).play(3)
    enter(night, "01")
    assert matches(night, 2) == {(8, 16): False, (4, 5): True, (2, 7): True, (3, 6): True}
    assert matches(night, 3) == {(4, 16): False, (2, 3): True}
    assert_whole(night)
    board = night.event.sheet(2).tables[0].boards[0]
    night.enter(board, "10" if board.white.name == NAMES[7] else "01", confirmed="on")
    assert matches(night, 3) == {(4, 8): False, (2, 3): True}


def test_a_true_winner_who_has_gone_home_forfeits_all_the_way():
    night = knockout(16).play(3)
    night.set_status(NAMES[15], "left")
    enter(night, "01")
    assert matches(night, 3) == {(4, 8): False, (2, 3): True}
    assert_whole(night)


def test_leaving_does_not_decide_a_reopened_match_behind_the_organisers_back():
    night = knockout(8).play(2)
    enter(night, "??")
    night.set_status(NAMES[0], "left")
    assert night.event.sheet(1).tables[0].is_reopened
    assert_whole(night)


def test_a_decider_for_the_other_side_is_asked_about():
    night = knockout(8).play(2)
    enter(night, "==")
    path = f"matches/{night.event.sheet(1).tables[0].match.pk}/decider/"
    assert "already gone on" in text(night.post(path, decider="lots", winner="b"))
    night.post(path, decider="lots", winner="b", confirmed="on")
    assert matches(night, 2) == {(4, 8): False, (2, 3): True}


def test_a_double_forfeit_and_its_correction_spare_the_other_half():
    night = knockout(8).play(2)
    enter(night, "--")
    assert matches(night, 2) == {(2, 3): True}
    assert [bye.competitor.name for bye in night.event.sheet(2).byes] == [NAMES[3]]
    assert_whole(night)
    enter(night, "01")
    assert matches(night, 2) == {(4, 8): False, (2, 3): True}
    assert_whole(night)


def test_a_round_of_byes_that_a_file_gives_as_absences_opens():
    night = knockout(8)
    night.start_round()
    for table in (0, 2):
        enter(night, "--", table=table)
    night.finish_round()
    assert not night.start_round().tables
    written = json.dumps(json.loads(write_json(night.event)))
    assert written.count('"allocated"') == 2
    assert len(imported(written.replace('"allocated"', '"zero-point"')).event.sheets) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_any_corrections_leave_a_whole_bracket(seed):
    lots = random.Random(seed)
    system = lots.choice(["knockout", "random-knockout"])
    third = {"third_place": "on"} if seed % 2 else {}
    night = knockout(lots.choice([6, 8, 11, 16]), system=system, **third).play(3)
    for _step in range(12):
        boards = [board for sheet in night.event.published for board in sheet.boards]
        result = lots.choice(["10", "01", "10", "01", "??", "==", "--", "0=", "LW"])
        assert night.enter(lots.choice(boards), result, confirmed="on").status_code == 200
        if lots.random() < 0.3:
            night.draw()
            night.publish()
        imported(write_json(night.event))
    assert_whole(night)
