from datetime import date
from fractions import Fraction

import pytest

from pairing.cli import main
from pairing.ratings.club import ClubGame, ClubRound, club_ratings
from pairing.ratings.fide import estimate, rounded
from pairing.scoring import Outcome

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS


def test_the_change_is_k_times_the_score_less_the_expected_score():
    found = estimate(1800, [(1900, WIN), (1700, DRAW), (1800, LOSS)])
    assert [game.expected for game in found.games] == [Fraction(n, 100) for n in (36, 64, 50)]
    assert [float(game.change) for game in found.games] == [12.8, -2.8, -10]
    assert (found.k, found.score, found.change, found.performance) == (20, 1.5, 0, 1800)


@pytest.mark.parametrize("outcome", [o for o in Outcome if o not in (WIN, DRAW, LOSS)])
def test_only_games_played_against_rated_opponents_count(outcome):
    found = estimate(1800, [(1900, outcome), (None, WIN), (1800, WIN)])
    assert [game.index for game in found.games] == [2]


@pytest.mark.parametrize(
    ("rating", "standard", "expected"), [(2649, True, 92), (2650, True, 100), (2650, False, 92)]
)
def test_the_difference_is_capped_except_at_the_top_of_standard_chess(rating, standard, expected):
    assert estimate(rating, [(1500, WIN)], standard=standard).expected * 100 == expected
    assert estimate(1500, [(rating, WIN)], standard=standard).expected * 100 == 8


@pytest.mark.parametrize(
    ("rating", "options", "games", "k"),
    [
        (2299, {"junior": True}, 1, 40),
        (2300, {"junior": True}, 1, 20),
        (2399, {}, 1, 20),
        (2400, {}, 1, 10),
        (2350, {"listed_k": 10}, 1, 10),
        (1500, {"junior": True}, 17, 40),
        (1500, {"junior": True}, 18, 38),
    ],
)
def test_k(rating, options, games, k):
    assert estimate(rating, [(1500, DRAW)] * games, **options).k == k


@pytest.mark.parametrize(
    ("opponent", "outcomes", "rating"),
    [
        (1600, "11100", 1707),  # an average of 1657, and 4 of 7 is 57%
        (1600, "1111", None),
        (1600, "00000", None),
        (2400, "11111", 2200),
        (1400, "=0000", None),
    ],
)
def test_a_first_rating(opponent, outcomes, rating):
    found = estimate(None, [(opponent, Outcome(letter)) for letter in outcomes])
    assert (found.first_rating, found.change) == (rating, None)


def test_halves_are_rounded_away_from_zero():
    assert [rounded(Fraction(n, 10)) for n in (25, 24, -24, -25)] == [3, 2, -2, -3]


def test_the_command_reads_age_and_rate_of_play_from_the_file(tmp_path, capsys):
    def line(number, name, rating, born, points, game):
        return f"001 {number:4}      {name:33} {rating:4}{born:>27} {points}       {game}"

    lines = [
        "042 2026/06/01",
        line(1, "=Top", 2700, "1990/01/01", " 1.0", "   2 w 1"),
        line(2, "Junior", 1500, "2008/01/01", " 0.0", "   1 b 0"),
        line(3, "New", "", "", " 1.0", "0000 - U"),
    ]
    file = tmp_path / "open.trf"
    for clock, top in (("5400+30", "1\t0"), ("900+10", "0.92\t0.8")):
        file.write_text("\n".join([*lines, f"222 {clock}"]))
        assert main([str(file), "--ratings"]) == 0
        assert capsys.readouterr().out.splitlines() == [
            "No\tName\tK\tGames\tScore\tExpected\tChange",
            f"1\t'=Top\t10\t1\t1\t{top}",
            "2\tJunior\t40\t1\t0\t0.08\t-3.2",
            "3\tNew\t\t0\t0\t\t",
        ]


def night(day, *games):
    played = [ClubGame(w, b, tuple(map(Outcome, result)), key=w + b) for w, b, result in games]
    return ClubRound(date(2026, 1, day), played)


def test_a_club_rates_each_round_from_the_ratings_before_it():
    found = club_ratings([night(1, ("a", "b", "10"), ("b", "a", "01"))], {"a": None, "c": 1500})
    assert {member: each.rating for member, each in found.items()} == {
        "a": 1240,
        "b": 1160,
        "c": 1500,
    }
    assert [(step.key, step.change) for step in found["b"].steps] == [("ab", -20), ("ba", -20)]


def test_a_club_rates_rounds_by_date_and_skips_unplayed_games():
    rounds = [
        night(8, ("a", "b", "==")),
        night(1, ("a", "b", "01")),
        *(night(2, ("a", "b", result)) for result in ("+-", "PP", "??", "WL")),
    ]
    first, second = club_ratings(rounds, {"a": 1400}, starting_value=1000)["a"].steps
    assert first.change == pytest.approx(-400 / 11)
    assert (second.rating, second.score) == (1400 + first.change, 0.5)


def test_a_club_rating_is_provisional_for_twenty_games():
    def after(games):
        return club_ratings([night(day + 1, ("a", "b", "==")) for day in range(games)], {})["a"]

    assert (after(19).is_provisional, after(20).is_provisional) == (True, False)
    assert [step.k for step in after(21).steps] == [40] * 20 + [20]


@pytest.mark.parametrize("changed", [0, 49, 50, 51, 100, 129])
@pytest.mark.parametrize("change", ["corrected", "cut", "other start"])
def test_an_earlier_answer_never_changes_the_club_ratings(changed, change):
    pairs = ["ab", "bc", "ca", "ad"]
    rounds = [night(1, (*pairs[n % 4], ["10", "==", "01"][n % 3])) for n in range(130)]
    earlier, given = club_ratings(rounds, {}), {}
    was = {member: each.rating for member, each in earlier.items()}
    if change == "corrected":
        rounds[changed] = night(1, ("a", "e", "01"))
    elif change == "cut":
        del rounds[changed:]
    else:
        given = {"a": 1500 + changed}
    resumed, fresh = club_ratings(rounds, given, earlier=earlier), club_ratings(rounds, given)
    assert {m: (r.rating, r.games, r.steps) for m, r in resumed.items()} == {
        m: (r.rating, r.games, r.steps) for m, r in fresh.items()
    }
    assert {member: each.rating for member, each in resumed.items()} != was
