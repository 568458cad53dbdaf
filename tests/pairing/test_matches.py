import pytest

from pairing.matches import MatchGame, first_side_colour, judge_knockout, judge_match
from pairing.scoring import Colour, Outcome

_BOTH = {"1": "10", "=": "==", "0": "01", "+": "+-", "-": "-+", "x": "--", "?": "??", "P": "PP"}


def boards(results):
    return [MatchGame(1, n, *map(Outcome, _BOTH[each])) for n, each in enumerate(results, 1)]


def legs(results):
    return [MatchGame(n, 1, *map(Outcome, _BOTH[each])) for n, each in enumerate(results, 1)]


def code(verdict):
    return verdict.first.value + verdict.second.value


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("1=0=", "=="),
        ("1==x", "10"),
        ("111?", "??"),
        ("00PP", "01"),
        ("++++", "+-"),
        ("+++0", "10"),
        ("--xx", "-+"),
        ("xxxx", "--"),
        ("P", "PP"),
    ],
)
def test_a_team_match_goes_by_game_points(games, expected):
    assert code(judge_match(boards(games))) == expected


@pytest.mark.parametrize(
    ("games", "expected"),
    [("11?", "10"), ("1?", "??"), ("1=??", "??"), ("00=?", "01"), ("1P", "??"), ("xx", "--")],
)
def test_a_knockout_match_is_won_when_the_lead_cannot_be_caught(games, expected):
    verdict = judge_knockout(legs(games))
    assert (code(verdict), verdict.level) == (expected, False)


def test_a_level_match_waits_for_its_decider_which_counts_only_while_it_is_level():
    assert judge_knockout(legs("10")).level
    assert code(judge_knockout(legs("10"), decider=Colour.BLACK)) == "01"
    assert code(judge_knockout(legs("1="), decider=Colour.BLACK)) == "10"


def test_boards_1_and_4_against_2_and_3_tie_on_board_count_and_go_to_the_next_rule():
    assert judge_knockout(boards("1001"), ["BC"]).level
    top, bottom = (judge_knockout(boards("1001"), ["BC", rule]) for rule in ("TBR", "BBE"))
    assert (code(top), top.tiebreak) == ("10", "TBR")
    assert (code(bottom), bottom.tiebreak) == ("01", "BBE")


def test_colours_alternate_down_the_boards_and_from_game_to_game():
    colours = [[first_side_colour(leg, board).value for board in (1, 2, 3)] for leg in (1, 2)]
    assert colours == [["w", "b", "w"], ["b", "w", "b"]]
