import random
from dataclasses import replace
from itertools import pairwise

import pytest

from pairing.club import pair_club_dutch, pair_monrad
from pairing.errors import NoLegalPairingError
from pairing.history import Forbidden
from pairing.pairs import Concession, Why
from tests.pairing.club.events import TIEBREAKS, event, labelled, played, tables
from tests.pairing.club.oracle import BYE, Position, most_rounds, table

pytestmark = pytest.mark.slow

BOTH = (pair_club_dutch, pair_monrad)
both = pytest.mark.parametrize("pair", BOTH)
MESSY_RESULTS = ("1-0", "1-0", "0-1", "0-1", "=", "=", "P", "+-", "--")


def all_play_all(players):
    return players - 1 + players % 2


def steady_event(pair, players, rounds, lots, planned=None):
    """Yields each position and its round."""
    history = event(players, total_rounds=planned or rounds, tiebreaks=TIEBREAKS)
    for _ in range(rounds):
        pairing = pair(history)
        yield history, pairing
        history = played(history, pairing, lots)


def messy_event(pair, players, rounds, lots, look_ahead=False):
    """The same with absences, forfeits and players to keep apart."""
    numbers = range(1, players + 1)
    groups = [lots.sample(numbers, lots.randint(2, players)) for _ in range(lots.randrange(3))]
    forbidden = tuple(Forbidden(frozenset(g), 1, lots.randint(1, rounds)) for g in groups)
    history = event(players, tiebreaks=TIEBREAKS, forbidden=forbidden)
    for number in range(1, rounds + 1):
        absent = frozenset(lots.sample(numbers, min(lots.choice((0, 0, 1, 2)), players - 2)))
        history = replace(history, absent=absent, total_rounds=rounds if look_ahead else number)
        pairing = pair(history, Concession.REMATCH)
        yield history, pairing
        history = played(history, pairing, lots, MESSY_RESULTS)


def check_steady_event(pair, players, rounds, lots, planned=None):
    used = set()
    for _, pairing in steady_event(pair, players, rounds, lots, planned):
        seats = sorted(n for t in tables(pairing) for n in t)
        assert seats == list(range(1 - players % 2, players + 1))
        assert not used & tables(pairing), "a rematch or a second bye"
        used |= tables(pairing)


def check_reasons(position, pairing):
    found = tables(pairing)
    assert labelled(pairing, Why.REMATCH) == position.rematches(found)
    assert labelled(pairing, Why.SECOND_BYE) == position.second_byes(found)
    assert labelled(pairing, Why.NOT_KEPT_APART) == position.not_apart(found)
    unequal = {(a, b) for a, b in found if a != BYE and position.score[a] != position.score[b]}
    assert labelled(pairing, Why.FLOAT) == unequal
    playing = [n for n in position.ranked if (BYE, n) not in found]
    assert labelled(pairing, Why.NEIGHBOURS) <= {table(*two) for two in pairwise(playing)}
    assert not labelled(pairing, Why.REMATCH) & labelled(pairing, Why.REMATCH_AVOIDED)
    for item in (*pairing.pairs, *pairing.byes):
        assert item.reasons
        for reason in item.reasons:
            if reason.why is Why.REMATCH_AVOIDED:
                assert position.rematches({table(*reason.players)} - found)
            if reason.why is Why.KEPT_APART:
                assert position.not_apart({table(*reason.players)} - found)


def check_against_brute_force(pair, history, pairing):
    position = Position(history)
    check_reasons(position, pairing)
    least = position.bending(position.monrad())
    assert position.bending(tables(pairing)) == least
    if pair is pair_monrad:
        assert tables(pairing) == position.monrad()
    elif not any(least):
        assert tables(pairing) == position.dutch()
    if least[0] or least[1]:
        with pytest.raises(NoLegalPairingError) as refusal:
            pair(history)
        assert refusal.value.remedy is (Concession.REMATCH if least[0] else Concession.SECOND_BYE)
    else:
        assert pair(history) == pairing


def check_natural_unless_it_strands(pair, history, pairing):
    """Returns whether the look-ahead stepped in."""
    position = Position(history)
    natural = position.monrad() if pair is pair_monrad else position.dutch()
    later = history.total_rounds - history.rounds - 1
    rest = [r for r in position.legal_rounds() if not natural & set(r)]
    strands = most_rounds(rest, later) < later
    assert (tables(pairing) != natural) == strands
    assert labelled(pairing, Why.LOOK_AHEAD) == tables(pairing) - natural
    return strands


@both
@pytest.mark.parametrize("players", range(2, 17))
def test_steady_field_never_reaches_a_dead_end(pair, players):
    for rounds in range(1, all_play_all(players) + 1):
        check_steady_event(pair, players, rounds, random.Random(100 * players + rounds))


@both
@pytest.mark.parametrize("players", [5, 6, 10, 13])
def test_too_many_planned_rounds_still_reach_an_all_play_all(pair, players):
    check_steady_event(pair, players, all_play_all(players), random.Random(players), planned=30)


@both
def test_look_ahead_helps_a_larger_field_too(pair):
    check_steady_event(pair, 22, 21, random.Random(22))


@both
def test_natural_pairing_is_left_only_when_it_would_strand_the_event(pair):
    lots = random.Random(1)
    stepped_in = [
        check_natural_unless_it_strands(pair, history, pairing)
        for players in (5, 6) * 8 + (7, 8) * 2
        for rounds in range(4, all_play_all(players) + 1)
        for history, pairing in steady_event(pair, players, rounds, lots)
    ]
    assert any(stepped_in)


@both
def test_after_withdrawals_as_many_rounds_as_possible_stay_open(pair):
    lots = random.Random(6)
    for _ in range(25):
        *_, (history, _) = steady_event(pair, 12, lots.randint(4, 6), lots)
        leavers = frozenset(lots.sample(range(1, 13), lots.choice((4, 6))))
        history = replace(history, absent=leavers, total_rounds=20)
        rounds = Position(history).legal_rounds()
        chosen = tables(pair(history, Concession.REMATCH))
        if rounds:
            rest = [r for r in rounds if not chosen & set(r)]
            assert 1 + most_rounds(rest, 8) == most_rounds(rounds, 8)


@both
def test_messy_events_are_paired_as_brute_force_would(pair):
    lots = random.Random(2)
    for players in [*range(2, 9)] * 5 + [9]:
        for history, pairing in messy_event(pair, players, players + 1, lots):
            check_against_brute_force(pair, history, pairing)


@both
def test_messy_events_seat_everyone_once_with_true_reasons(pair):
    lots = random.Random(3)
    for players in (5, 6, 7, 8, 11, 14, 17, 30, 61):
        for history, pairing in messy_event(pair, players, 9, lots, look_ahead=True):
            position = Position(history)
            assert sorted(n for t in tables(pairing) for n in t) == sorted(position.seats)
            check_reasons(position, pairing)


def test_rules_give_way_least_where_backtracking_alone_gives_up():
    lots = random.Random(24)
    players, pair = lots.choice((11, 12, 14, 16, 19, 24, 30)), lots.choice(BOTH[::-1])
    for history, pairing in messy_event(pair, players, players + 1, lots):
        position = Position(history)
        assert position.bending(tables(pairing)) == position.least_bending()


@both
def test_boards_go_by_the_higher_score_then_the_lower(pair):
    for history, pairing in steady_event(pair, 21, 6, random.Random(4)):
        score = Position(history).score
        order = [sorted((score[p.white], score[p.black]), reverse=True) for p in pairing.pairs]
        assert order == sorted(order, reverse=True)


@both
def test_two_thousand_players_need_no_deep_recursion(pair):
    check_steady_event(pair, 2001, 1, random.Random(5))
