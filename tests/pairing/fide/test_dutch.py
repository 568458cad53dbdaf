from dataclasses import replace

import pytest

from pairing.errors import NoLegalPairingError, ResultsMissingError, TooFewPlayersError
from pairing.fide import pair_dutch
from pairing.history import Forbidden
from pairing.scoring import Colour, Scoring
from tests.pairing.fide.positions import boards, entered, position

WHITE, BLACK = Colour.WHITE, Colour.BLACK

VECTORS = {
    "a zero-point bye is no float": (
        position("Z 5b1; 4b0 3w1; 5w0 2b0; 2w1 6b0; 3b1 1w0; U 4w1", 4, initial_colour=BLACK),
        "2-6, 4-5, 1-3",
    ),
    "C8 weighs the scores of the next bracket's floaters": (
        position(
            """5b= 4w1 2b1; 6w1 3b= 1w0; 7b1 2w= 4b1; 8w1 1b0 3w0;
            1w= 6b= 8w=; 2b0 5w= 7b=; 3w0 8b0 6w=; 4b0 7w1 5b=""",
            initial_colour=BLACK,
        ),
        "1-3, 5-2, 8-6, 7-4",
    ),
    "C9 acts above the last bracket": (
        position("4b0 U 5w0; 5w+ 3w= H; F 2b= 4w0; 1w1 5b0 3b1; 2b- 4w1 1b1", 4),
        "5-2, 1-3, 4-0",
    ),
    "C5 may give a leader the bye": (
        position("3b1 5w1 2b=; 4w1 3b1 1w=; 1w0 2w0 U; 2b0 U 5w=; U 1b0 4b=", 4),
        "1-4, 5-3, 2-0",
    ),
    "C18 pairs the moved-down player who floated last round": (
        position("4w= 6b1; 5b1 3w0; 6w1 2b1; 1b= 5w-; 2w0 4b+; 3b0 1w0", 4),
        "3-1, 4-5, 6-2",
    ),
    "nobody gets a second bye": (
        position(
            """5w1 6b1 7w0 4b0 2b0; 6b0 7b0 U 8w0 1w1; Z 5b1 8w= H 7w1; 7w= 8b1 H 1w1 5b1;
            1b0 3w0 Z U 4w0; 2w1 1w0 Z 7b0 H; 4b= 2w1 1b1 6w1 3b0; H 4w0 3b= 2b1 H""",
            9,
            absent=frozenset({1}),
        ),
        "4-2, 7-5, 6-3, 8-0",
    ),
}


@pytest.mark.parametrize("name", VECTORS)
def test_reference_positions(name):
    history, expected = VECTORS[name]
    assert boards(pair_dutch(history)) == expected


def test_choosing_one_opponent_does_not_undo_the_colours_of_the_next():
    history = position(
        """10w1 6b1 4w0 8b1; 11b1 5w0 9b1 6w0; 12w1 8b1 5w1 4b=; 13b1 7w1 1b1 3w=;
        14w1 2b1 3b0 7w1; 15b1 1w0 10b1 2b1; 16w1 4b0 14w1 5b0; 17b1 3w0 11b1 1w0;
        18w1 10b0 2w0 15w1; 1b0 9w1 6w0 14b1; 2w0 16b1 8w0 18b1; 3b0 15w= 13b0 16w1;
        4w0 18b0 12w1 17b1; 5b0 17w1 7b0 10w0; 6w0 12b= 18w1 9b0; 7b0 11w0 17b0 12b0;
        8w0 14b0 16w1 13w0; 9b0 13w1 15b0 11w0""",
        8,
    )
    assert boards(pair_dutch(history)).startswith("3-1, 6-4, 10-5, ")


@pytest.mark.parametrize(
    ("colour", "expected"), [(WHITE, "1-4, 5-2, 3-6, 7-0"), (BLACK, "4-1, 2-5, 6-3, 7-0")]
)
def test_round_one_is_top_half_against_bottom_half(colour, expected):
    assert boards(pair_dutch(entered(7, initial_colour=colour))) == expected


def test_colours_alternate_past_players_who_miss_round_one():
    assert boards(pair_dutch(entered(10, absent=frozenset({1, 3})))) == "2-7, 8-4, 5-9, 10-6"


def test_pairing_numbers_may_have_gaps():
    history = entered(4)
    players = tuple(replace(player, number=2 * player.number) for player in history.players)
    assert boards(pair_dutch(replace(history, players=players))) == "2-6, 8-4"


def test_late_entries_are_paired_on_the_points_they_were_given():
    history = position("Z; 4w1; 5b=; 2b0; 3w=; H")
    assert boards(pair_dutch(history)) == "3-2, 6-5, 4-1"


def test_boards_go_by_higher_score_then_sum_then_the_higher_ranked_players_number():
    # 3 and 4 lead, and can meet only 2 and 1. 1 has more points than 2.
    apart = tuple(Forbidden(frozenset(pair)) for pair in [(3, 4), (3, 1)])
    assert boards(pair_dutch(position("H; Z; F; F", forbidden=apart))) == "1-4, 3-2"
    assert boards(pair_dutch(position("Z; Z; F; F", forbidden=apart))) == "3-2, 1-4"


def test_a_forbidden_pair_is_kept_apart_only_in_its_rounds():
    for first_round, expected in (1, "1-4, 3-2"), (2, "1-3, 4-2"):
        rule = Forbidden(frozenset({1, 3}), first_round)
        assert boards(pair_dutch(entered(4, forbidden=(rule,)))) == expected


def test_the_point_system_decides_the_scoregroups():
    history = position("F Z; F Z; H H; H H")
    assert boards(pair_dutch(history)) == "1-3, 4-2"
    three_one_nil = Scoring(win=30, draw=10, bye=30)
    assert boards(pair_dutch(replace(history, scoring=three_one_nil))) == "1-2, 3-4"


def test_a_bye_worth_nothing_still_bars_another():
    history = position("2w1; 1b0; U", scoring=Scoring(bye=0))
    assert boards(pair_dutch(history)) == "3-1, 2-0"


def test_players_of_a_forfeited_game_may_meet_again():
    assert boards(pair_dutch(position("2w+; 1b-"))) == "1-2"


def test_a_postponed_game_is_a_played_draw():
    text = "4wX; 5b1; 6w0; 1bX; 2w0; 3b1"
    postponed, drawn = (position(text.replace("X", code)) for code in "P=")
    assert pair_dutch(postponed) == pair_dutch(drawn)


def test_only_a_topscorer_in_the_final_round_lifts_the_ban_on_a_colour_clash():
    text, absent = "3w1 4w1; 4w1 3w1; 1b0 2b0; 2b0 1b0", frozenset({3, 4})
    assert boards(pair_dutch(position(text, 3, absent=absent))) == "2-1"
    for history in position(text, 4, absent=absent), position(text, 3):
        with pytest.raises(NoLegalPairingError):
            pair_dutch(history)


def test_no_pairing_exists_when_nobody_may_have_the_bye():
    with pytest.raises(NoLegalPairingError):
        pair_dutch(position("F; U; F"))


def test_the_earliest_round_without_a_result_is_named():
    with pytest.raises(ResultsMissingError) as raised:
        pair_dutch(position("2w1 3b?; 1b0 4w?; 4w? 1w?; 3b? 2b?"))
    assert raised.value.round_number == 1


def test_one_player_is_too_few():
    with pytest.raises(TooFewPlayersError):
        pair_dutch(entered(2, absent=frozenset({2})))
