import random

import pytest

from pairing.errors import TooFewPlayersError
from pairing.history import History, Player, Record, TeamRules
from pairing.qualification import snake_groups
from pairing.scoring import Colour, Outcome, Scoring
from pairing.teams import board_prizes, draw_teams, team_points, team_rating


def spread(teams, ratings, boards):
    totals = [sum(ratings[player] for player in team[:boards]) for team in teams]
    return max(totals) - min(totals)


@pytest.mark.parametrize("seed", range(40))
def test_everyone_is_drawn_once_and_balanced_teams_are_no_worse_than_a_snake(seed):
    lots = random.Random(seed)
    boards = lots.randint(2, 6)
    ratings = sorted((lots.randint(800, 2300) for _ in range(lots.randint(12, 40))), reverse=True)
    for balanced in (False, True):
        teams = draw_teams(ratings, boards, lots, balanced=balanced)
        assert sorted(player for team in teams for player in team) == list(range(len(ratings)))
        assert len(teams) == len(ratings) // boards
        assert min(map(len, teams)) >= boards
    dealt = snake_groups(range(len(ratings)), len(teams))
    assert spread(teams, ratings, boards) <= spread(dealt, ratings, boards)


def test_swaps_even_out_what_a_snake_leaves():
    ratings = [2400, 1800, 1700, 1600, 1500, 1100]  # a snake gives 5500 and 4600
    assert spread(draw_teams(ratings, 3, random.Random(1), balanced=True), ratings, 3) == 100


def test_there_must_be_players_for_two_teams():
    with pytest.raises(TooFewPlayersError):
        draw_teams([None] * 7, 4, random.Random(1), balanced=True)


def test_a_board_prize_goes_by_points_then_fewer_games_on_the_board_played_most():
    games = [
        (1, 1, "1"),
        (1, 1, "0"),
        (2, 1, "+"),
        (2, 1, "-"),
        (3, 1, "1"),
        (3, 2, "="),
        (3, 2, "1"),
    ]
    prizes = board_prizes((player, board, Outcome(code)) for player, board, code in games)
    table = {
        board: [(s.player, s.place, s.points, s.games) for s in prizes[board]] for board in prizes
    }
    assert table == {1: [(2, 1, 1, 1), (1, 2, 1, 2)], 2: [(3, 1, 2.5, 3)]}


def test_a_teams_rating_leaves_out_reserves_and_the_unrated():
    assert team_rating([2001, None, 1800, 1000], boards=3) == 1900
    assert team_rating([None, None, 1500], boards=2) is None


def test_a_team_has_match_points_and_game_points():
    won = Record(Outcome.WIN, 2, Colour.WHITE, (Outcome.WIN, Outcome.DRAW))
    lost = Record(Outcome.LOSS, 1, Colour.BLACK, (Outcome.LOSS, Outcome.DRAW))
    teams = Player(1, records=(won,)), Player(2, records=(lost,))
    history = History(teams, 1, Scoring(win=20, draw=10), teams=TeamRules(2, Scoring()))
    assert [team_points(history, team) for team in teams] == [(2, 1.5), (0, 0.5)]
