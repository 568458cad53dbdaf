"""Club events for the tests: written out by hand, or played at random."""

import random
from dataclasses import replace

from pairing.history import History, Player, Record
from pairing.scoring import Colour, Outcome

RESULTS = {
    "1-0": (Outcome.WIN, Outcome.LOSS),
    "=": (Outcome.DRAW, Outcome.DRAW),
    "0-1": (Outcome.LOSS, Outcome.WIN),
    "+-": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "--": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "P": (Outcome.POSTPONED, Outcome.POSTPONED),
    "?": (Outcome.PENDING, Outcome.PENDING),
}
TIEBREAKS = ("DE", "BH/C1", "BH", "SB", "WON")


def event(players, *rounds, total_rounds=None, **settings):
    """A round reads "1v2:1-0 3v4:= 5:U"; whoever it leaves out was absent."""
    entered = tuple(Player(number) for number in range(1, players + 1))
    history = History(entered, total_rounds or len(rounds) + 1, **settings)
    for text in rounds:
        records = {}
        for seats, result in (entry.split(":") for entry in text.split()):
            if "v" in seats:
                records |= game(*map(int, seats.split("v")), result)
            else:
                records[int(seats)] = Record(Outcome(result))
        history = with_round(history, records)
    return history


def game(white, black, result):
    first, second = RESULTS[result]
    return {white: Record(first, black, Colour.WHITE), black: Record(second, white, Colour.BLACK)}


def with_round(history, records):
    absent = Record(Outcome.ZERO_BYE)
    players = (
        replace(player, records=(*player.records, records.get(player.number, absent)))
        for player in history.players
    )
    return replace(history, players=tuple(players))


def played(history, pairing, lots: random.Random, results=("1-0", "1-0", "=", "0-1", "0-1")):
    records = {bye.player: Record(bye.outcome) for bye in pairing.byes}
    for pair in pairing.pairs:
        records |= game(pair.white, pair.black, lots.choice(results))
    return with_round(history, records)


def boards(pairing):
    games = [f"{pair.white}-{pair.black}" for pair in pairing.pairs]
    return " ".join(games + [f"{bye.player}-0" for bye in pairing.byes])


def tables(pairing):
    """The round without colours or board order. The bye is a table with number 0."""
    games = {tuple(sorted((pair.white, pair.black))) for pair in pairing.pairs}
    return games | {(0, bye.player) for bye in pairing.byes}


def labelled(pairing, why):
    def has(item):
        return any(reason.why is why for reason in item.reasons)

    kept = replace(pairing, pairs=tuple(filter(has, pairing.pairs)))
    return tables(replace(kept, byes=tuple(filter(has, pairing.byes))))
