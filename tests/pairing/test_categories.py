from fractions import Fraction

import pytest

from pairing.categories import category, club_table
from pairing.places import Standing, standings
from tests.pairing.crosstables import EXAMPLE, crosstable

CODES = ("BH", "SB")
TABLE = (
    Standing(1, 1, Fraction(3), (9, 5), "SB"),
    Standing(2, 2, Fraction(3), (9, 4), "BH"),
    Standing(3, 3, Fraction(3), (8, 6), None),
    Standing(4, 3, Fraction(3), (8, 6), "PTS"),
    Standing(5, 5, Fraction(1), (7, 1), None),
    Standing(6, None, Fraction(2), (7, 1), None),
)


@pytest.mark.parametrize(
    ("members", "lines"),
    [
        ({1, 3, 4, 5}, [(1, 1, "BH"), (3, 2, None), (4, 2, "PTS"), (5, 4, None)]),
        ({1, 2}, [(1, 1, "SB"), (2, 2, None)]),
        ({2, 6}, [(2, 1, None), (6, None, None)]),
        (set(), []),
    ],
)
def test_a_category_is_placed_afresh_and_says_what_decided(members, lines):
    table = category(TABLE, members, CODES)
    assert [(line.player, line.place, line.decided_by) for line in table] == lines


def test_a_category_of_everyone_is_the_whole_table():
    history = crosstable(EXAMPLE, "DE BH SB")
    table = standings(history)
    assert category(table, range(1, 7), history.tiebreaks) == table


def test_a_club_adds_up_its_best_players():
    clubs = {1: "Rooks", 2: "Oak School ", 3: "oak  school", 4: "OAK SCHOOL", 5: "Rooks", 6: "Elm"}
    table = club_table(TABLE, clubs, 2)
    assert [(c.club, c.place, c.points, [line.player for line in c.counted]) for c in table] == [
        ("Oak School", 1, 6, [2, 3]),
        ("Rooks", 2, 4, [1, 5]),
    ]


def test_level_clubs_share_a_place_and_players_without_one_are_left_out():
    table = club_table(TABLE, {1: " ", 2: "B", 3: "A", 5: "C"}, 3)
    assert [(line.club, line.place) for line in table] == [("B", 1), ("A", 1), ("C", 3)]


def test_somebody_must_count_for_a_club():
    with pytest.raises(ValueError, match="at least one"):
        club_table(TABLE, {}, 0)
