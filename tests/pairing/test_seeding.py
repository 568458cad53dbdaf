import pytest

from pairing.fide import ranking_key
from pairing.scoring import Scoring
from pairing.seeding import (
    baku_at_start,
    baku_with_late_entries,
    numbered_in_groups,
    renumbered,
    shuffled,
)


def order_of(numbered, late, ratings, *, titles=None, rounds_paired=1, follow_corrections=True):
    def rank(name):
        return ranking_key(ratings[name], (titles or {}).get(name, ""), name)

    options = {"rounds_paired": rounds_paired, "follow_corrections": follow_corrections}
    return "".join(renumbered(numbered, late, rank, **options))


def test_a_shuffle_depends_on_the_seed_and_survives_a_newcomer():
    order = shuffled(range(1, 9), 7)
    assert sorted(order) == list(range(1, 9)) != order != shuffled(range(1, 9), 8)
    assert [entry for entry in shuffled(range(1, 10), 7) if entry != 9] == order


def test_late_entries_take_their_places_by_rating():
    ratings = {"a": 2000, "b": 1800, "c": 1600, "x": 1900, "y": None, "z": 2100}
    assert order_of("abc", "xyz", ratings) == "zaxbcy"


@pytest.mark.parametrize(
    ("rounds_paired", "follow_corrections", "order"),
    [(1, True, "cab"), (3, True, "cab"), (4, True, "abc"), (1, False, "abc")],
)
def test_a_corrected_rating_moves_its_player_until_round_4_is_paired(
    rounds_paired, follow_corrections, order
):
    ratings = {"a": 2000, "b": 1800, "c": 2200}
    options = {"rounds_paired": rounds_paired, "follow_corrections": follow_corrections}
    assert order_of("abc", "", ratings, **options) == order


def test_a_corrected_title_moves_its_player_and_a_corrected_name_does_not():
    ratings = dict.fromkeys("abc", 2300)
    assert order_of("cba", "", ratings) == "cba"
    assert order_of("cba", "", ratings, titles={"a": "FM"}) == "acb"


def test_each_group_is_numbered_from_1():
    assert numbered_in_groups("abcdef", 2) == [
        *(("a", 1, 1), ("d", 1, 2), ("e", 1, 3)),
        *(("b", 2, 1), ("c", 2, 2), ("f", 2, 3)),
    ]
    assert {group for _, group, _ in numbered_in_groups("abc", 4)} == {1}
    assert numbered_in_groups("", 2) == []


def test_group_a_is_sized_by_those_present_and_takes_in_the_absent_above_its_last():
    points = baku_at_start("abcdefg", "acde", 5, Scoring())
    assert points == dict.fromkeys("abc", (10, 10, 5)) | dict.fromkeys("defg", ())
    assert baku_at_start("ab", "", 5, Scoring()) == {"a": (), "b": ()}


def test_a_late_entry_joins_group_a_only_above_its_last_player():
    given = {"a": [10, 5], "b": [10, 5], "c": [], "d": []}
    assert baku_with_late_entries("axbycd", given) == given | {"x": [10, 5]}
    assert baku_with_late_entries("xcd", {"c": [], "d": []}) == {"c": [], "d": []}
