from dataclasses import replace

import pytest

from pairing.club import pair_club_dutch, pair_monrad
from pairing.errors import NoLegalPairingError, ResultsMissingError, TooFewPlayersError
from pairing.history import Forbidden, History, Player, Record, TeamRules
from pairing.pairs import Concession, Reason, Why
from pairing.scoring import Colour, Outcome, Scoring
from tests.pairing.club.events import boards, event, labelled, tables, with_round

both = pytest.mark.parametrize("pair", [pair_club_dutch, pair_monrad])


def reasons(pairing, player):
    found = [p for p in pairing.pairs if player in (p.white, p.black)]
    found += [bye for bye in pairing.byes if bye.player == player]
    return found[0].reasons


def apart(*groups, **rounds):
    return tuple(Forbidden(frozenset(group), **rounds) for group in groups)


def test_dutch_opens_with_top_half_against_bottom_half():
    pairing = pair_club_dutch(event(8))
    assert boards(pairing) == "1-5 6-2 3-7 8-4"
    assert labelled(pairing, Why.FIRST_ROUND_HALVES) == tables(pairing)
    assert labelled(pairing, Why.COLOUR_BY_NUMBER) == tables(pairing)


def test_monrad_opens_down_the_list():
    pairing = pair_monrad(event(8))
    assert boards(pairing) == "1-2 4-3 5-6 8-7"
    assert labelled(pairing, Why.NEIGHBOURS) == tables(pairing)


def test_first_colours_alternate_down_the_boards_whoever_is_absent():
    history = event(9, initial_colour=Colour.BLACK, absent=frozenset({1, 3}))
    assert boards(pair_club_dutch(history)) == "6-2 4-7 8-5 9-0"
    assert boards(pair_monrad(history)) == "4-2 5-6 8-7 9-0"


def test_odd_player_floats_down_to_the_top_of_the_next_group():
    pairing = pair_club_dutch(event(10, "1v6:1-0 7v2:0-1 3v8:1-0 9v4:= 5v10:="))
    assert tables(pairing) == {(1, 2), (3, 4), (5, 9), (6, 10), (7, 8)}
    assert Reason(Why.FLOAT, (3, 4)) in reasons(pairing, 3)
    assert Reason(Why.SAME_SCORE) in reasons(pairing, 1)


def test_dutch_transposes_past_a_rematch():
    pairing = pair_club_dutch(event(8, "1v5:= 6v2:= 3v7:= 8v4:="))
    assert tables(pairing) == {(1, 6), (2, 5), (3, 8), (4, 7)}
    assert Reason(Why.REMATCH_AVOIDED, (1, 5)) in reasons(pairing, 1)


def test_monrad_backtracks_when_the_last_two_have_met():
    pairing = pair_monrad(event(6, "1v4:= 2v3:= 5v6:="))
    assert tables(pairing) == {(1, 2), (3, 5), (4, 6)}
    assert Reason(Why.REMATCH_AVOIDED, (5, 6)) in reasons(pairing, 5)


COLOUR_CLASH = ("1v2:= 3v4:= 5v6:= 7v8:=", "1v4:= 3v2:= 5v8:= 7v6:=")


def test_dutch_spares_a_third_colour_running_within_the_group():
    pairing = pair_club_dutch(event(8, *COLOUR_CLASH))
    assert boards(pairing) == "6-1 2-5 8-3 4-7"
    assert Reason(Why.COLOUR_CLASH_AVOIDED, (1, 5)) in reasons(pairing, 1)
    assert not labelled(pairing, Why.COLOUR_BREACH)


def test_monrad_keeps_its_order_and_labels_a_third_colour_running():
    pairing = pair_monrad(event(8, *COLOUR_CLASH))
    assert tables(pairing) == {(1, 3), (2, 4), (5, 7), (6, 8)}
    assert labelled(pairing, Why.COLOUR_BREACH) == tables(pairing)


@both
def test_bye_goes_to_the_last_in_the_standings_not_the_last_seed(pair):
    history = event(5, "4v1:1-0 5v2:1-0 3:F", "1:F 2:F", tiebreaks=("WON",))
    assert [bye.player for bye in pair(replace(history, tiebreaks=())).byes] == [5]
    assert [bye.player for bye in pair(history).byes] == [3]


@both
def test_bye_passes_over_whoever_has_had_one(pair):
    pairing = pair(event(5, "1v3:1-0 2v4:1-0 5:U", scoring=Scoring(bye=0)))
    assert reasons(pairing, 4) == (Reason(Why.BYE_LOWEST), Reason(Why.BYE_PASSED_OVER, (5,)))


@both
@pytest.mark.parametrize("requested", "FHZ")
def test_requested_bye_is_not_the_allocated_one(pair, requested):
    assert (0, 3) in tables(pair(event(3, f"1:F 2:F 3:{requested}")))


@both
def test_bye_moves_up_when_the_rest_cannot_pair(pair):
    pairing = pair(event(3, "1v2:1-0"))
    assert tables(pairing) == {(1, 3), (0, 2)}
    assert reasons(pairing, 2) == (Reason(Why.BYE_MOVED_UP, (3,)),)


@both
def test_second_bye_needs_the_organisers_word(pair):
    history = event(3, "1v2:= 3:Z", "1:U", "2:U")
    with pytest.raises(NoLegalPairingError) as refusal:
        pair(history)
    assert refusal.value.remedy is Concession.SECOND_BYE
    for concession in (Concession.SECOND_BYE, Concession.REMATCH):
        pairing = pair(history, concession)
        assert tables(pairing) == {(1, 3), (0, 2)}
        assert labelled(pairing, Why.SECOND_BYE) == {(0, 2)}


ALL_MET = ("1v2:1-0 3v4:1-0", "3v1:0-1 4v2:0-1", "1v4:1-0 2v3:1-0")


@both
def test_rematches_need_the_organisers_word_and_are_labelled(pair):
    for concession in (Concession.NONE, Concession.SECOND_BYE):
        with pytest.raises(NoLegalPairingError) as refusal:
            pair(event(4, *ALL_MET), concession)
        assert refusal.value.remedy is Concession.REMATCH
    assert labelled(pair(event(4, *ALL_MET), Concession.REMATCH), Why.REMATCH) == {(1, 2), (3, 4)}


@both
def test_nobody_meets_a_third_time_while_a_second_would_do(pair):
    history = event(4, *ALL_MET, "2v1:0-1 4v3:0-1")
    assert (1, 2) not in tables(pair(history, Concession.REMATCH))


@both
def test_forfeit_is_no_meeting_but_an_equal_alternative_is_preferred(pair):
    assert tables(pair(event(2, "1v2:+-"))) == {(1, 2)}
    first = tables(pair(event(4)))
    assert not first & tables(pair(event(4, " ".join(f"{a}v{b}:--" for a, b in first))))


@both
def test_postponed_game_is_a_played_draw(pair):
    assert pair(event(4, "1v2:P 3v4:1-0")) == pair(event(4, "1v2:= 3v4:1-0"))


@both
def test_missing_result_is_refused_with_its_round(pair):
    with pytest.raises(ResultsMissingError) as refusal:
        pair(event(4, "1v2:= 3v4:=", "1v3:= 2v4:?", absent=frozenset({2, 4})))
    assert refusal.value.round_number == 2


@both
@pytest.mark.parametrize("history", [event(0), event(1), event(3, absent=frozenset({1, 2}))])
def test_fewer_than_two_players_are_refused(pair, history):
    with pytest.raises(TooFewPlayersError):
        pair(history, Concession.REMATCH)


def test_siblings_are_kept_apart_only_in_the_rounds_given():
    pairing = pair_club_dutch(event(8, forbidden=apart({1, 5})))
    assert boards(pairing) == "1-6 5-2 3-7 8-4"
    assert Reason(Why.KEPT_APART, (1, 5)) in reasons(pairing, 1)
    assert (1, 5) in tables(pair_club_dutch(event(8, forbidden=apart({1, 5}, first_round=2))))


@both
def test_keeping_apart_gives_way_as_little_as_it_must(pair):
    pairing = pair(event(8, forbidden=apart({1, 2, 3, 4, 5})))
    assert len(labelled(pairing, Why.NOT_KEPT_APART)) == 1
    one_club = pair(event(8, forbidden=apart(range(1, 9))))
    assert boards(one_club) == boards(pair(event(8)))
    assert labelled(one_club, Why.NOT_KEPT_APART) == tables(one_club)


@both
def test_look_ahead_saves_the_fourth_round_of_six_players(pair):
    # A third round across 1, 2, 3 and 4, 5, 6 would leave two triangles.
    stranding = {(1, 6), (2, 4), (3, 5)}
    rounds = ("1v4:1-0 2v5:1-0 3v6:0-1", "5v1:0-1 6v2:1-0 4v3:1-0")
    assert tables(pair(event(6, *rounds, total_rounds=3))) == stranding
    pairing = pair(event(6, *rounds, total_rounds=4))
    assert tables(pairing) == {(1, 6), (2, 3), (4, 5)}
    assert labelled(pairing, Why.LOOK_AHEAD) == {(2, 3), (4, 5)}


def test_teams_are_paired_by_the_score_that_ranks_them():
    def match(winner, loser, second_board):
        theirs = Outcome.LOSS if second_board is Outcome.WIN else Outcome.DRAW
        return {
            winner: Record(Outcome.WIN, loser, Colour.WHITE, (Outcome.WIN, second_board)),
            loser: Record(Outcome.LOSS, winner, Colour.BLACK, (Outcome.LOSS, theirs)),
        }

    records = {}
    for winner, second_board in enumerate([Outcome.WIN, Outcome.DRAW] * 2, start=1):
        records |= match(winner, winner + 4, second_board)
    history = with_round(event(8, teams=TeamRules(2)), records)
    assert (1, 2) in tables(pair_monrad(history))
    by_game_points = replace(history, teams=TeamRules(2, game_points_first=True))
    assert (1, 3) in tables(pair_monrad(by_game_points))


def test_pairing_numbers_may_have_gaps():
    history = History(tuple(map(Player, (2, 5, 9, 40, 41))), total_rounds=5)
    assert boards(pair_club_dutch(history)) == "2-9 40-5 41-0"
