from random import Random

from pairing.club import pair_monrad
from pairing.scoring import Outcome
from pairing.simulate import Settings, simulate

ROUGH = Settings(
    30,
    7,
    forfeit_rate=0.1,
    half_bye_rate=0.05,
    full_bye_rate=0.05,
    absence_rate=0.05,
    withdrawal_rate=0.02,
    late_entry_rate=0.1,
    forbidden_pairs=20,
    baku=True,
)


def outcomes(history):
    return {record.outcome for player in history.players for record in player.records}


def test_a_seed_always_gives_the_same_tournament():
    assert simulate(ROUGH, Random(1)) == simulate(ROUGH, Random(1)) != simulate(ROUGH, Random(2))


def test_a_rough_tournament_has_every_kind_of_round_and_both_sides_of_each_game():
    history = simulate(ROUGH, Random(1))
    assert history.rounds == 7
    assert {outcome.value for outcome in outcomes(history)} == set("1=0+-UFHZ")
    assert history.players[0].virtual_points == (10, 10, 5, 5)
    for player in history.players:
        for index, own in enumerate(player.records):
            if own.opponent:
                other = history.by_number[own.opponent].records[index]
                assert (other.opponent, other.colour) == (player.number, own.colour.other)
                assert not any(
                    {player.number, own.opponent} == f.players for f in history.forbidden
                )
                assert not own.played or history.points(own) + history.points(other) == 10


def test_the_rates_are_obeyed():
    assert outcomes(simulate(Settings(8, 3, draw_rate=1), Random(1))) == {Outcome.DRAW}


def test_a_tournament_ends_at_the_first_round_that_cannot_be_paired():
    assert simulate(Settings(4, 6), Random(1)).rounds == 3


def test_another_system_can_do_the_pairing():
    history = simulate(Settings(6, 1), Random(1), pair_monrad)
    assert [player.records[0].opponent for player in history.players] == [2, 1, 4, 3, 6, 5]
