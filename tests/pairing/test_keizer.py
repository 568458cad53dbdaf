import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from pairing.cli import main
from pairing.errors import ResultsMissingError, TooFewPlayersError
from pairing.history import Forbidden, Player
from pairing.keizer import Rules, Season, bye_by_hand, ladders, pair_by_hand, pair_keizer, working
from pairing.pairs import Bye, Pair, Pairing, Why
from pairing.scoring import Outcome
from pairing.trf import Event, Report, write_trf


def season(players, *rounds, **rules):
    """A round is such as "2-1:10 5:U". Whoever it does not name is absent without notice."""
    history = Season(tuple(Player(n, f"P{n}") for n in range(1, players + 1)), 0)
    for words in rounds:
        entries = [word.split(":") for word in words.split()]
        games = [(Pair(*map(int, who.split("-"))), what) for who, what in entries if "-" in who]
        byes = [Bye(int(who), Outcome(what)) for who, what in entries if "-" not in who]
        pairing = Pairing(tuple(pair for pair, _ in games), tuple(byes))
        history = history.with_round(pairing, [result for _, result in games])
    return replace(history, rules=Rules(**rules), total_rounds=len(rounds))


def scores(history):
    ladder = ladders(history)[-1]
    return [ladder.score(player.number) for player in history.players]


def whys(seated):
    return {reason.why: reason.players for reason in seated.reasons}


SMALL = ("2-1:10 3-4:10 5:U", "2-3:== 5-4:10 1:H")


def test_a_published_first_round():
    games = " ".join(f"{n}-{n + 8}:{'==' if n == 4 else '10'}" for n in range(1, 9))
    expected = [151, 149, 147, 145, 143, 141, 139, 109, 108.5, 71, 70, 69, 68, 67, 66, 65]
    assert sorted(scores(season(16, games, first_value=80)), reverse=True) == expected


def test_two_rounds_of_five_players():
    assert scores(season(5, SMALL[0])) == [5, 13, 11, 4, 10]
    assert scores(season(5, *SMALL)) == [Fraction(20, 3), 16.5, 15, 4, 14]


def test_values_never_fall_under_one():
    assert scores(season(5, first_value=3)) == [3, 2, 1, 1, 1]


def test_equal_scores_share_a_place_and_a_house_player_has_none():
    ladder = ladders(season(5, "1-2:10", own_value=False))[-1]
    lines = ladder.standings(unranked=frozenset({2}))
    assert [(s.player, s.place) for s in lines] == [(1, 1), (3, 2), (4, 2), (5, 2), (2, None)]


def test_a_forfeit_counts_as_a_win_and_a_postponed_game_for_nothing():
    assert scores(season(4, "1-2:+- 3-4:PP")) == [11, 5, 4, 3]


def test_the_limit_on_absences_spares_duties_for_the_club():
    history = season(
        2, "1:H", "1:Z", "1:H", "1:F", absence=Fraction(1, 3), most_absences=2, first_value=30
    )
    terms = working(history, ladders(history)[-1], 1)
    assert [(t.amount, t.is_over_limit) for t in terms] == [
        (10, False),
        (10, False),
        (0, True),
        (20, False),
    ]


def test_the_first_round_goes_down_the_ladder():
    pairing = pair_keizer(replace(season(6), absent=frozenset({2})))
    assert [(p.white, p.black) for p in pairing.pairs] == [(3, 1), (5, 4)]
    assert [bye.player for bye in pairing.byes] == [6]


def test_the_bye_goes_to_the_lowest_of_those_with_the_fewest():
    history = season(3, "1-2:10 3:U", bye=Fraction(0))
    (bye,) = pair_keizer(history).byes
    assert (bye.player, whys(bye)[Why.BYE_HAD_MORE]) == (2, (3,))
    assert [bool(bye_by_hand(history, n).reasons) for n in (1, 3)] == [False, True]


@pytest.mark.parametrize(("between", "early"), [(0, True), (3, True), (4, False)])
def test_a_rematch_reverses_the_colours_and_is_marked_within_the_gap(between, early):
    history = season(2, "1-2:01", *[""] * between)
    (pair,) = pair_keizer(history).pairs
    assert (pair.white, Why.EARLY_REMATCH in whys(pair)) == (2, early)
    assert bool(pair_by_hand(history, 1, 2, due_colours=False).reasons) == early


@pytest.mark.parametrize(
    ("rounds", "white", "why"),
    [
        (["3-1:01 2-4:10"], 1, Why.WHITE_BY_BALANCE),
        (["1-3:10 4-2:10", "4-1:01 2-3:01"], 1, Why.WHITE_AFTER_BLACK),
        (["1-3:10 2-4:01"], 2, Why.WHITE_AS_LOWER),
        (["2-1:-+"], 2, Why.WHITE_AS_LOWER),  # a forfeit is no meeting, and has no colours
    ],
)
def test_colours(rounds, white, why):
    history = replace(season(4, *rounds), absent=frozenset({3, 4}))
    (pair,) = pair_keizer(history).pairs
    assert (pair.white, whys(pair)[why]) == (white, (white,))
    assert pair_by_hand(history, 1, 2, due_colours=True).white == white


def test_it_refuses_only_without_results_or_without_two_players():
    with pytest.raises(ResultsMissingError):
        pair_keizer(season(2, "1-2:??"))
    with pytest.raises(TooFewPlayersError):
        pair_keizer(replace(season(2), absent=frozenset({1})))


def every_pairing(order):
    """In the order of preference: the highest with the next, and so on."""
    if not order:
        yield []
    for other in order[1:]:
        for rest in every_pairing([n for n in order[1:] if n != other]):
            yield [{order[0], other}, *rest]


def shortening(history, pair):
    one, other = pair
    met = [
        i for i, r in enumerate(history.by_number[one].records) if r.played and r.opponent == other
    ]
    return max(history.rules.gap - (history.rounds - 1 - met[-1]), 0) if met else 0


def is_apart(history, pair):
    return any(pair <= rule.players for rule in history.forbidden)


def cost(history, tables):
    by = [shortening(history, pair) for pair in tables]
    return sum(is_apart(history, pair) for pair in tables), max(by), sum(map(bool, by)), sum(by)


@pytest.mark.parametrize("seed", range(12))
def test_random_seasons_agree_with_trying_every_pairing(seed):
    lots = random.Random(seed)
    history = season(9, gap=lots.choice([0, 2, 4, 7, 12]), notice=Fraction(7, 20))
    apart = lots.sample(list(combinations(range(1, 10), 3)), seed % 3)
    history = replace(history, forbidden=tuple(Forbidden(frozenset(g)) for g in apart))
    for _ in range(16):
        absent = lots.sample(range(1, 10), lots.choice([0, 0, 1, 2, 3, 5]))
        history = replace(history, absent=frozenset(absent))
        pairing, ladder = pair_keizer(history), ladders(history)[-1]
        waiting = [n for n in ladder.order if n not in absent + [b.player for b in pairing.byes]]
        best = min(every_pairing(waiting), key=lambda tables: cost(history, tables))
        assert [{pair.white, pair.black} for pair in pairing.pairs] == best
        for pair, both in zip(pairing.pairs, best, strict=True):
            said = whys(pair)
            high, low = said[Why.NEXT_ON_LADDER]
            assert ({high, low}, high) == (both, waiting[0])
            assert (Why.EARLY_REMATCH in said) == bool(shortening(history, both))
            assert (Why.NOT_KEPT_APART in said) == is_apart(history, both)
            recent, kept, rest = (
                said.get(why, ())[1:]
                for why in (Why.PASSED_AS_RECENT, Why.PASSED_AS_APART, Why.PASSED_FOR_THE_REST)
            )
            assert sorted(recent + kept + rest) == sorted(waiting[1 : waiting.index(low)])
            assert all(shortening(history, (high, n)) for n in recent)
            assert all(is_apart(history, {high, n}) for n in kept)
            waiting = [n for n in waiting if n not in both]
        for number in ladder.order:
            terms = working(history, ladder, number)
            assert ladder.values[number] + sum(t.amount for t in terms) == ladder.score(number)
        excused = tuple(Bye(n, Outcome(lots.choice("HFZ"))) for n in absent)
        results = [lots.choice(["10", "01", "==", "10", "01", "+-", "PP"]) for _ in best]
        history = history.with_round(replace(pairing, byes=pairing.byes + excused), results)


@pytest.fixture
def run(tmp_path, capsys):
    def run(history, *arguments, kind=""):
        file = tmp_path / "club.trf"
        file.write_text(write_trf(Report(history, Event("Club", kind=kind))))
        return (main([str(file), "--keizer", *arguments]), *capsys.readouterr())

    return run


def test_the_command_ranks_pairs_past_the_last_round_and_checks(run):
    history = season(5, *SMALL)
    assert run(history, "--standings")[1].splitlines() == [
        "No\tRank\tName\tPTS\tValue",
        *("2\t1\tP2\t16.5\t8", "3\t2\tP3\t15\t7", "5\t3\tP5\t14\t6"),
        *("1\t4\tP1\t6.67\t5", "4\t5\tP4\t4\t4"),
    ]
    assert run(history, "-p") == (0, "3\n5 2\n1 3\n4 0\n", "")
    code, printed, _ = run(history, "-c")
    assert (code, "4 -   3" in printed) == (1, True)
    assert run(season(5, "2-1:10 4-3:10 5:U"), "-c") == (0, "club: Round #1\n", "")


def test_the_command_takes_the_clubs_numbers_from_the_file(run):
    rules = Rules(60, False, Fraction(1, 2), Fraction(7, 10), Fraction(1), Fraction(1, 6), 0, 9)
    assert Rules.from_words(f"Individual: {rules.words()}") == rules
    kind = "Keizer (first place 60, own value 0)"
    assert "1\t1\tP1\t59\t60" in run(season(2, "1-2:10"), "--standings", kind=kind)[1]


@pytest.mark.parametrize(
    ("arguments", "kind", "cause"),
    [
        (["--standings", "BH"], "", "no tie-breaks"),
        (["-b", "-p"], "", "-b does not go"),
        (["-p"], "Keizer (bye 3/2)", "cannot set 'bye' to '3/2'"),
        (["-p"], "Keizer (gap 1/0)", "cannot set 'gap'"),
    ],
)
def test_the_command_refuses_what_it_cannot_honour(run, arguments, kind, cause):
    code, printed, error = run(season(5, *SMALL), *arguments, kind=kind)
    assert (code, printed, cause in error) == (3, "", True)
