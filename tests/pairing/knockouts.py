"""Playing out knockouts, for the tests of the rules and of the drawn bracket."""

from dataclasses import replace
from random import Random

from pairing.history import History, Player, Record
from pairing.knockout import bracket, pair_bracket, pair_random_knockout
from pairing.scoring import Colour, Outcome

WHITE_WINS = (Outcome.WIN, Outcome.LOSS)
BLACK_WINS = (Outcome.LOSS, Outcome.WIN)
BOTH_FORFEIT = (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)
UNDECIDED = (Outcome.PENDING, Outcome.PENDING)


def field(size):
    return History(tuple(Player(n, f"Player {n}") for n in range(1, size + 1)), total_rounds=0)


def favourite(pair):
    return WHITE_WINS if pair.white < pair.black else BLACK_WINS


def unless(player, outcomes):
    return lambda pair: outcomes if player in (pair.white, pair.black) else favourite(pair)


def played(history, pairing, result=favourite):
    records = {bye.player: Record(bye.outcome) for bye in pairing.byes}
    for pair in pairing.pairs:
        white, black = result(pair)
        records[pair.white] = Record(white, pair.black, Colour.WHITE)
        records[pair.black] = Record(black, pair.white, Colour.BLACK)
    players = tuple(
        replace(p, records=(*p.records, records.get(p.number, Record(Outcome.ZERO_BYE))))
        for p in history.players
    )
    return replace(history, players=players)


def next_round(history, seeded, third_place=False, rng=None):
    if seeded:
        return pair_bracket(history, third_place=third_place)
    return pair_random_knockout(history, rng or Random(1), third_place=third_place)


def played_out(size, seeded, third_place=False, result=favourite):
    history = field(size)
    while not bracket(history, seeded=seeded, third_place=third_place).decided:
        history = played(history, next_round(history, seeded, third_place), result)
    return history
