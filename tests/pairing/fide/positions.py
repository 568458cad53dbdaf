"""Positions for the tests of the Dutch system."""

from pairing.history import History, Player
from tests.pairing.crosstables import record


def position(text, total_rounds=5, **settings):
    """Players numbered from 1 and parted by semicolons, each with a cell a round."""
    players = tuple(
        Player(number, records=tuple(map(record, cells.split())))
        for number, cells in enumerate(text.split(";"), 1)
    )
    return History(players, total_rounds, **settings)


def entered(players, **settings):
    return position(";" * (players - 1), **settings)


def boards(pairing):
    """Such as `1-3, 4-2, 5-0`: White first, in board order, and the bye last."""
    games = [f"{pair.white}-{pair.black}" for pair in pairing.pairs]
    return ", ".join(games + [f"{bye.player}-0" for bye in pairing.byes])
