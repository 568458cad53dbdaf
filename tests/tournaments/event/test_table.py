from tests.mistakes import team_list
from tests.night import Night


def test_a_match_has_a_numeric_score_from_either_side(db):
    night = Night.create(team_list(2, 2), boards=2, system="round-robin")
    (table,) = night.event.current.tables
    assert (table.score, table.black.score, table.result) == (None, None, "")
    night.enter(table.boards[0], "==")
    night.enter(table.boards[1], "01")  # the first-named team has Black on board 2
    (table,) = night.event.current.tables
    assert (table.score, table.black.score) == ((1.5, 0.5), (0.5, 1.5))
    assert (table.result, table.black.score_text) == ("1½–½", "½–1½")
