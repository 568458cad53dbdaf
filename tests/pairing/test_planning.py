import pytest

from pairing.planning import (
    Category,
    Plan,
    SwissWarning,
    plan_knockout,
    plan_round_robin,
    plan_swiss,
    suggested_rounds,
    swiss_warnings,
    time_category,
)

FITS, TOO_MANY = SwissWarning.ROUND_ROBIN_FITS, SwissWarning.MORE_ROUNDS_THAN_OPPONENTS


@pytest.mark.parametrize(
    ("minutes", "increment", "category"),
    [
        (1, 0, "bullet"),
        (2, 1, "bullet"),
        (2, 3, "bullet"),
        (2, 4, "blitz"),
        (2, 12, "rapid"),
        (2, 60, "classic"),
        (3, 0, "blitz"),
        (5, 5, "blitz"),
        (10, 0, "blitz"),
        (10, 1, "rapid"),
        (45, 14, "rapid"),
        (45, 15, "classic"),
        (90, 30, "classic"),
    ],
)
def test_a_time_control_has_its_category(minutes, increment, category):
    assert time_category(minutes, increment) is Category(category)


def test_suggested_rounds_are_log2_of_the_field_rounded_up():
    fields = [0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 1000]
    assert [suggested_rounds(n) for n in fields] == [1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 10]


def test_plans_count_rounds_games_and_byes():
    assert plan_swiss(11, 4) == Plan(4, 20, 4)
    assert plan_round_robin(8, 2) == Plan(14, 56, 0)
    assert plan_round_robin(7, 2) == Plan(14, 42, 14)
    assert plan_knockout(7, seeded=True) == Plan(3, 6, 1)
    assert plan_knockout(9, seeded=True, legs=2, third_place=True) == Plan(4, 18, 7, legs=2)
    assert plan_knockout(9, seeded=False, third_place=True) == Plan(4, 8, 3)


@pytest.mark.parametrize("players", [0, 1])
def test_fewer_than_two_players_play_nothing(players):
    plans = {plan_swiss(players, 3), plan_round_robin(players), plan_knockout(players)}
    assert plans == {Plan(0, 0, 0)}
    assert plans.pop().minutes(5, 3) == 0
    assert swiss_warnings(players, 3) == ()


def test_the_duration_allows_for_both_clocks_every_leg_and_the_breaks():
    assert plan_swiss(12, 4).minutes(10, 5) == 4 * 30 + 3 * 5
    assert plan_knockout(8, legs=2).minutes(5, 0) == 3 * 20 + 2 * 5


@pytest.mark.parametrize(
    ("players", "rounds", "warnings"),
    [
        (11, 4, ()),
        (6, 3, ()),
        (6, 4, (FITS,)),
        (6, 5, (FITS,)),
        (6, 6, (FITS, TOO_MANY)),
        (5, 5, (FITS,)),
        (5, 6, (FITS, TOO_MANY)),
        (2, 1, ()),
        (2, 2, (TOO_MANY,)),
    ],
)
def test_a_swiss_warns_as_it_nears_an_all_play_all(players, rounds, warnings):
    assert swiss_warnings(players, rounds) == warnings
