import re

from pairing.variants import chess960_back_rank, chess960_position


def test_known_positions():
    assert [chess960_back_rank(n) for n in (0, 1, 518, 534, 959)] == [
        "BBQNNRKR",
        "BQNBNRKR",
        "RNBQKBNR",
        "RNBKQBNR",
        "RKRNNQBB",
    ]


def test_all_960_differ_and_are_legal():
    ranks = {chess960_back_rank(number) for number in range(960)}
    assert len(ranks) == 960
    for rank in ranks:
        assert re.search("R.*K.*R", rank)
        assert (rank.index("B") + rank.rindex("B")) % 2 == 1


def test_the_draw_reaches_every_position_but_the_standard_one():
    drawn = {chess960_position(seed, 1) for seed in range(12_000)}
    assert set(range(960)) - drawn == {518}
