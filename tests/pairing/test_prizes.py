import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from pairing.cli import main
from pairing.prizes import (
    AgeLimits,
    CashPrize,
    RatingLimits,
    Sharing,
    TrophyWinner,
    give_trophies,
    share_cash,
)

ALL = range(1, 100)


def prizes(*categories):
    return [
        CashPrize(round(amount * 100), frozenset(eligible))
        for eligible, *amounts in categories
        for amount in amounts
    ]


def paid(listed, groups, sharing="equal"):
    return {p.player: p.cents / 100 for p in share_cash(listed, groups, Sharing(sharing))}


def apart(*players):
    return [[player] for player in players]


def test_a_category_prize_joins_the_pool():
    listed = prizes((ALL, 300, 200), ([4], 150))
    assert paid(listed, [apart(1, 2, 3, 4)]) == dict.fromkeys([1, 2, 3, 4], 162.5)


def test_nobody_gets_more_than_they_could_have_won_alone():
    listed = prizes((ALL, 536, 306, 230), ([2, 3, 4], 1379, 766))
    assert paid(listed, [apart(1, 2, 3, 4), apart(5)]) == {1: 536, 2: 817, 3: 817, 4: 817, 5: 230}
    assert paid(prizes((ALL, 100), ([3], 80)), [apart(1, 2, 3)]) == {1: 50, 2: 50, 3: 80}


def test_hort_pays_half_by_tie_break():
    listed = prizes((ALL, 1000, 600, 200))
    assert paid(listed, [apart(1, 2, 3, 4)], "hort") == {1: 725, 2: 525, 3: 325, 4: 225}


def test_by_tie_break_only_those_level_on_everything_share():
    listed = prizes((ALL, 100, 60, 20), ([1, 5], 70))
    found = paid(listed, [[[1], [2, 3], [4]], apart(5)], "none")
    assert found == {1: 100, 2: 40, 3: 40, 5: 70}


def test_of_two_equal_prizes_the_one_listed_first_goes_first():
    assert paid(prizes((ALL, 50), ([1], 50)), [apart(1), apart(2)]) == {1: 50}
    assert paid(prizes(([1], 50), (ALL, 50)), [apart(1), apart(2)]) == {1: 50, 2: 50}


def test_odd_cents_go_to_the_best_placed():
    assert paid(prizes((ALL, 200)), [apart(3, 1, 2)]) == {3: 66.67, 1: 66.67, 2: 66.66}


def worth(players, pool):
    """By trying every way to hand the prizes out."""
    seats = [*players, *[None] * max(0, len(pool) - len(players))]
    return max(
        sum(prize.cents for prize, p in zip(pool, order, strict=True) if p in prize.eligible)
        for order in set(permutations(seats, len(pool)))
    )


def by_the_rule(players, pool):
    amounts = {}
    while rest := [player for player in players if player not in amounts]:
        spent = worth(amounts, pool)
        each, _, chosen = min(
            (Fraction(worth([*amounts, *some], pool) - spent, size), -size, some)
            for size in range(1, len(rest) + 1)
            for some in combinations(rest, size)
        )
        amounts |= dict.fromkeys(chosen, each)
    return {player: amount for player, amount in amounts.items() if amount}


def invented(lots, players, count):
    return [
        CashPrize(lots.choice([500, 1000, 1000, 2501, 9000]), frozenset(lots.sample(players, size)))
        for size in lots.choices(range(1, len(players) + 1), k=count)
    ]


def test_equal_shares_are_those_of_a_search_over_every_set_of_players():
    lots, players, uneven = random.Random(1), [1, 2, 3, 4, 5], 0
    for _ in range(120):
        listed = invented(lots, players, lots.randint(1, 4))
        payouts = share_cash(listed, [apart(*players)], Sharing.EQUAL)
        pool = payouts[0].share.pool
        assert sum(prize.cents for prize in pool) == worth(players, listed)
        assert {p.player: p.share.each for p in payouts} == by_the_rule(players, pool)
        uneven += len({payout.share.each for payout in payouts}) > 2
    assert uneven > 5


@pytest.mark.parametrize("sharing", Sharing)
def test_what_is_paid_equals_what_was_taken(sharing):
    lots, players = random.Random(2), list(range(1, 10))
    groups = [[[1], [2, 3], [4]], [[5, 6, 7]], apart(8, 9)]
    for _ in range(60):
        payouts = share_cash(invented(lots, players, 7), groups, sharing)
        taken = {prize for payout in payouts for prize in payout.share.pool}
        assert sum(payout.cents for payout in payouts) == sum(prize.cents for prize in taken)


def test_one_trophy_each_or_several():
    categories, levels = [(ALL, 2), ([2, 3], 2)], apart(1, 2, 3, 4)
    one, two, three = map(TrophyWinner, (1, 2, 3))
    assert give_trophies(categories, levels, several=False) == [[one, two], [three]]
    assert give_trophies(categories, levels, several=True) == [[one, two], [two, three]]


def test_a_trophy_names_those_with_as_good_a_claim():
    found = give_trophies([([1, 2, 4], 2)], [[1], [2, 3, 4]], several=True)
    assert found == [[TrophyWinner(1), TrophyWinner(2, (4,))]]


def test_limits():
    admitted = map(RatingLimits(1600, 1800).admit, (None, 1599, 1600, 1799, 1800))
    assert list(admitted) == [False, False, True, True, False]
    assert RatingLimits(under=1000).admit(None)
    assert list(map(AgeLimits(oldest=12).admit, (None, 12, 13))) == [False, True, False]
    adults = [AgeLimits(19), AgeLimits(50), AgeLimits(19, 40)]
    assert [limits.admit_any_adult() for limits in adults] == [True, False, False]


@pytest.fixture
def run(tmp_path, capsys):
    """Four players after one round: 1 and 2 have won, and 3 and 4 have lost."""
    people = [
        (1, "m", "=Ana", 2000, "1950/01/01", 1, "3 w 1"),
        (2, "w", "Bea", 1800, "2014/12/31", 1, "4 b 1"),
        (3, "w", "Cleo", 1799, "2013", 0, "1 b 0"),
        (4, "m", "Dev", "", "", 0, "2 w 0"),
    ]
    lines = [
        f"001 {n:4} {sex}    {name:33} {rating:>4} {'':15} {born:10} {points:4.1f} {n:4}  {game:>8}"
        for n, sex, name, rating, born, points, game in people
    ]
    file = tmp_path / "open.trf"

    def run(arguments, date="042 2026/03/01"):
        file.write_text("\n".join([date, *lines]))
        return (main([str(file), *arguments.split()]), *capsys.readouterr())

    return run


def test_the_command_prints_the_winners_and_names_what_is_left(run):
    assert run("--sharing equal --prizes 100,50.5 U1800=20 2100+=5") == (
        0,
        "No\tName\tAmount\n1\t'=Ana\t75.25\n2\tBea\t75.25\n3\tCleo\t10.00\n4\tDev\t10.00\n",
        "pairing: not awarded: 2100+=5\n",
    )


@pytest.mark.parametrize(
    ("category", "winner"),
    [("U12", 2), ("65+", 1), ("13-16", 3), ("1700-1799", 3), ("unrated", 4), ("women,U1800", 3)],
)
def test_the_commands_categories(run, category, winner):
    rows = run(f"--prizes {category}=10")[1].splitlines()[1:]
    assert [row.split("\t")[::2] for row in rows] == [[str(winner), "10.00"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--prizes 1,000,500", "write amounts such as"),
        ("--prizes 10.505", "write amounts such as"),
        ("--prizes U1800=", "write amounts such as"),
        ("--prizes girls=10", "girls is no category"),
        ("--prizes 1800-1600=10", "neither a range"),
        ("--prizes U12=10", "no date"),
        ("--sharing hort --standings", "--sharing does not go with --standings"),
        ("--prizes " + ",".join(["5"] * 101), "more than 100 prizes"),
    ],
)
def test_the_command_refuses_with_the_cause(run, arguments, cause):
    code, output, error = run(arguments, date="")
    assert (code in (3, 4), output) == (True, "")
    assert cause in error
