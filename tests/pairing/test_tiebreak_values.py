from fractions import Fraction

import pytest

from pairing.history import TeamRules
from pairing.places import standings
from pairing.scoring import Scoring
from tests.pairing.crosstables import EXAMPLE, crosstable


def column(text, code, **settings):
    table = standings(crosstable(text, code, **settings))
    return [line.values[0] for line in sorted(table, key=lambda line: line.player)]


def numbers(text):
    return [None if word == "-" else Fraction(word) for word in text.split()]


@pytest.mark.parametrize(
    ("code", "values"),
    {
        "BH": "8.5 9.5 9 8.5 5 7.5",
        "BH/C1": "6.5 8 7.5 7.5 5 6",
        "BH/C2": "5.5 6 5.5 5.5 5 4.5",
        "BH/M1": "3.5 5 4.5 4.5 2 3",
        "SB": "6 5 6.25 3 0 2.25",
        "SB/C1": "5 3.5 4.75 2 0 2.25",
        "WIN": "2 2 2 2 0 1",
        "WON": "2 1 2 1 0 0",
        "BPG": "1 2 1 1 2 1",
        "BWG": "0 1 0 0 0 0",
        "REP": "3 4 4 4 2 2",
        "PS": "8 6.5 8 4 0 4",
        "PS/C1": "7 5.5 7 4 0 4",
        "ARO": "2033 2067 2038 2033 2075 2050",
        "TPR": "2306 2067 2231 1908 1275 1250",
        "PTP": "2316 2067 2242 1905 1200 1250",
        "APRO": "1858 2148 1883 1858 2107 2231",
        "APPO": "1836 2154 1885 1836 2111 2242",
        "AOB": "47/6 26/3 8.5 47/6 8.5 9",
        "FB": "8 10 9 8 5 9",
        "SOLK": "6 7.5 8 6 4.5 3",
        "MMED": "6 7.5 6.5 3 1.5 0",
        "CUM": "7.5 5.5 8 3 0 2.5",
        "CUMOPP": "13.5 18.5 18.5 13.5 10.5 8",
    }.items(),
)
def test_the_worked_example(code, values):
    assert column(EXAMPLE, code) == numbers(values)


def test_a_player_with_no_game_has_no_average_and_is_placed_last():
    table = standings(crosstable("2000 H\n1900 3w=\n1800 2b=", "ARO"))
    assert [(line.player, line.values[0]) for line in table] == [(3, 1900), (2, 1800), (1, None)]


def test_cutting_more_than_there_is_leaves_nothing():
    assert column(EXAMPLE, "BH/M3") == column(EXAMPLE, "PS/C9") == [0] * 6
    assert column(EXAMPLE, "ARO/C4") == [None] * 6


def test_standard_points_compare_a_game_with_the_opponents_points():
    text = "0 2w0 2b= H\n0 1b0 1w0 U"
    assert column(text, "STD", scoring=Scoring(30, 10, bye=30)) == numbers("2 1.5")


def test_counting_forfeits_as_games_leaves_adjusted_scores_alone():
    text = """
        0  2w1  3w1  4w1  2b+
        0  1b0  4b1  Z    1w-
        0  4w1  1b0  U    4b=
        0  3b0  2w0  1b0  3w=
    """
    assert column(text, "BH/P") == numbers("6 9.5 7 10.5")


def test_modified_median_drops_two_from_nine_rounds_on():
    text = "0" + " 2w1" * 9 + "\n0" + " 1b0" * 9
    assert column(text, "MMED") == [0, 7 * 9]


RESTING = "0 R 2w1 3b+\n0 3w= 1b0 R\n0 2b= R 1w-"


@pytest.mark.parametrize(
    ("code", "values"),
    {
        "SB": "3 0.75 0.75",
        "BH/C1": "1.5 3 3",
        "WIN": "2 0 0",
        "WON": "1 0 0",
        "REP": "2 2 1",
        "KS": "0 0 0",
        "KS/L-1": "2 0.5 0.5",
        "PS": "6 2.5 3.5",
    }.items(),
)
def test_a_round_robin_counts_forfeits_as_games_and_a_rest_only_in_the_score(code, values):
    assert column(RESTING, code, fixed_schedule=True, scoring=Scoring(rest=10)) == numbers(values)


LEAGUE = """
    0  2w=:1001  3b1:111=  R
    0  1b=:0110  R         3w1:=111
    0  R         1w0:000=  2b0:=000
"""
TEAMS = {"teams": TeamRules(4), "scoring": Scoring(20, 10, bye=10), "fixed_schedule": True}


@pytest.mark.parametrize(
    ("code", "values"),
    {
        "MPvGP": "5.5 5.5 1",
        "EMMSB": "3 3 0",
        "EMGSB": "6 6 3",
        "EGMSB": "7.5 7.5 0",
        "EGGSB": "14.5 14.5 5.5",
        "SSSC": "8.5 8.5 7",
        "SSSC/K3": "6.5 6.5 3",
        "WON:GP": "5 5 0",
        "BC": "13 14.5 2.5",
        "TBR": "1 2 -",
        "BBE": "2 1 -",
        "EDE": "- - -",
        "EDEBT": "1 2 -",
        "EDEBB": "2 1 -",
    }.items(),
)
def test_team_tiebreaks(code, values):
    assert column(LEAGUE, code, **TEAMS) == numbers(values)


def test_board_count_parts_only_teams_level_on_game_points():
    def places(text):
        return [(line.player, line.place) for line in standings(crosstable(text, "BC", **TEAMS))]

    assert places("0 2w=:0011\n0 1b=:1100") == [(2, 1), (1, 2)]
    assert places("0 2w1:1111 2b0:1000\n0 1b0:0000 1w1:0111") == [(1, 1), (2, 1)]


def test_a_teams_bye_wins_every_board_but_is_no_won_game():
    text, teams = "0 U:UU\n0 3w=:10\n0 2b=:01", TeamRules(2, Scoring(bye=5))
    assert column(text, "BC", teams=teams) == [3, 1, 2]
    assert column(text, "WIN:GP", teams=teams) == [0, 1, 1]
