import pytest

from pairing.sections import equal_sizes, quad_sizes


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(0, []), (3, [3]), (4, [4]), (7, [7]), (8, [4, 4]), (9, [4, 5]), (22, [4, 4, 4, 4, 6])],
)
def test_quads_end_in_a_section_of_four_to_seven(players, sizes):
    assert quad_sizes(players) == sizes


def test_equal_sections_differ_by_one_at_most():
    assert equal_sizes(11, 3) == [4, 4, 3]
