from dataclasses import replace

import pytest

from pairing.fide import baku_group_size, baku_points, pair_dutch, ranking_key, with_baku
from pairing.scoring import Scoring
from tests.pairing.fide.positions import boards, entered, position


def test_initial_order_is_rating_then_title_then_name():
    ordered = [
        (2400, "", "Zed"),
        (2300, "IM", "Young"),
        (2300, "wgm", "Xu"),
        (2300, "FM", "Wolf"),
        (2300, "", "de Wit"),
        (2300, "NM", "Émile"),
        (2300, "", "Evans"),
        (None, "GM", "Adams"),
    ]
    backwards = ordered[::-1]
    assert sorted(backwards, key=lambda entry: ranking_key(*entry)) == ordered


@pytest.mark.parametrize(("players", "size"), [(0, 0), (8, 4), (9, 6), (12, 6), (161, 82)])
def test_group_a_is_the_top_half_made_even(players, size):
    assert baku_group_size(players) == size


@pytest.mark.parametrize(
    ("rounds", "points"),
    [(4, (10, 5)), (6, (10, 10, 5)), (7, (10, 10, 5, 5)), (9, (10, 10, 10, 5, 5))],
)
def test_virtual_points_halve_and_end_and_are_for_group_a_alone(rounds, points):
    assert baku_points(6, 6, rounds, Scoring()) == points
    assert baku_points(7, 6, rounds, Scoring()) == ()


def test_baku_follows_the_point_system_or_refuses_it():
    assert baku_points(1, 2, 4, Scoring(win=20, draw=10)) == (20, 10)
    with pytest.raises(ValueError, match="two draws"):
        baku_points(1, 2, 4, Scoring(win=30, draw=10))


def test_an_accelerated_round_one_pairs_each_group_apart():
    assert boards(pair_dutch(with_baku(entered(8)))) == "1-3, 4-2, 5-7, 8-6"


def test_boards_are_ordered_by_scores_that_include_virtual_points():
    history = position("H; H; Z; Z; F; F; H; H", 9)
    players = tuple(
        replace(player, virtual_points=baku_points(player.number, 4, 9, Scoring()))
        for player in history.players
    )
    assert boards(pair_dutch(replace(history, players=players))) == "1-2, 3-5, 6-4, 7-8"


def test_a_late_entry_above_the_last_of_group_a_joins_it():
    history = with_baku(position("3w1; Z; 1b0; 5w1; 4b0"))
    assert [p.number for p in history.players if p.virtual_points] == [1, 2, 3]
