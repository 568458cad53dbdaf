"""An arena as a section of an event."""

from tests.festivals.day import Day
from tests.night import soup
from tests.tournaments.changes.test_random_nights import assert_one_game_at_a_time
from tests.tournaments.files.nights import as_json, imported


def test_an_arena_that_outgrows_its_boards_takes_nobody_elses(db):
    day = Day.create({"Open": 4, "Minor": 4}, system="arena")
    day.all("pair")
    night = day.section("Open")
    night.post("players/", players="Zoe Quinn\nYara Diaz\nXavi Soler\nWanda Fox\nVic Stone")
    for turn in range(8):
        day.all("pair")
        boards = [t.number for part in day.overview.parts for t in part.event.current.tables]
        assert len(boards) == len(set(boards)) == 6
        assert_one_game_at_a_time(night.event)
        board = night.event.current.boards[turn * 3 % 4]
        night.enter(board, "10")
        assert soup(day.get("results/")).select_one(f"#game-{board.game.pk}")
    assert as_json(imported(as_json(night))) == as_json(night)
    assert day.public().status_code == day.get().status_code == 200
