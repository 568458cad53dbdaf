from fractions import Fraction

from pairing.seasons import Finish, SeasonRules, season_table

SCALE = tuple(map(Fraction, (10, 7, 4)))


def placed(*groups):
    """Each group is a string of those who share the next place."""
    finishes = {}
    for group in groups:
        place = len(finishes) + 1
        finishes |= {each: Finish(place, len(group), Fraction(9 - place, 2)) for each in group}
    return finishes


def totals(lines):
    return [(line.place, line.member, line.total) for line in lines]


def test_a_tie_shares_the_points_of_its_places_even_past_the_end_of_the_scale():
    table = season_table([placed("ab", "cde", "f")], SeasonRules(SCALE))
    assert {line.member: line.total for line in table} == {
        **dict.fromkeys("ab", Fraction(17, 2)),
        **dict.fromkeys("cde", Fraction(4, 3)),
        "f": 0,
    }
    assert [line.place for line in table] == [1, 1, 3, 3, 3, 6]


def test_only_the_best_results_count_and_of_equal_ones_the_earlier():
    nights = [placed("b", "a"), placed("b", "a"), placed("a", "b"), placed("c")]
    table = season_table(nights, SeasonRules(SCALE, best=2))
    assert totals(table) == [(1, "b", 20), (2, "a", 17), (3, "c", 10)]
    assert [result.counts for result in table[1].results] == [True, False, True]


def test_the_point_for_playing_is_given_for_dropped_and_unranked_results_too():
    nights = [placed("a"), placed("a"), {"a": Finish(None, 0, Fraction(3))}]
    (line,) = season_table(nights, SeasonRules(SCALE, best=1, for_playing=Fraction(1)))
    assert (line.for_playing, line.total) == (3, 13)


def test_by_score_places_do_not_matter():
    table = season_table([placed("a", "b"), placed("b")], SeasonRules(None))
    assert totals(table) == [(1, "b", Fraction(15, 2)), (2, "a", 4)]


def test_a_category_is_placed_from_one_on_the_points_of_the_whole_table():
    table = season_table([placed("a", "b", "c")], SeasonRules(SCALE), lambda member: member != "a")
    assert totals(table) == [(1, "b", 7), (2, "c", 4)]
