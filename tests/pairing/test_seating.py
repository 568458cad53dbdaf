from pairing.round_robin import group_sizes
from pairing.seating import board_numbers, field_with_house_player, insert_by_rank


def test_late_entries_slot_in_without_reordering_the_others():
    assert insert_by_rank([1, 5, 3, 9], [10, 4, 0], rank=lambda n: n) == [0, 1, 4, 5, 3, 9, 10]


def test_one_house_player_makes_an_odd_field_even():
    assert field_with_house_player("abc", "XY") == list("abcX")
    assert field_with_house_player("ab", "XY") == list("ab")


def test_boards_are_numbered_around_the_fixed_ones():
    assert board_numbers([[], [], [11], [40]], first=11) == [12, 13, 11, 40]


def test_the_higher_pair_has_a_board_that_two_claim():
    assert board_numbers([[2], [2], [2, 7]]) == [2, 1, 7]


def test_groups_are_even_and_none_has_fewer_than_two():
    assert group_sizes(9, 2) == [5, 4]
    assert group_sizes(5, 4) == [3, 2]
