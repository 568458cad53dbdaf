"""Histories written as crosstables, for the tests of standings."""

import re

from pairing.history import History, Player, Record
from pairing.scoring import Colour, Outcome


def record(cell):
    """`5w1` is a win with White against 5, `H` a bye, and `2b=:10` a drawn match by boards."""
    opponent, colour, outcome, boards = re.fullmatch(r"(?:(\d+)([wb]))?(.):?(.*)", cell).groups()
    return Record(
        Outcome(outcome),
        int(opponent) if opponent else None,
        Colour(colour) if colour else None,
        tuple(map(Outcome, boards)),
    )


def crosstable(text, tiebreaks="", **settings):
    """A line a player, numbered from 1: the rating (0 for none), then a cell a round."""
    rows = [line.split() for line in text.strip().splitlines()]
    players = tuple(
        Player(number, f"Player {number}", int(rating) or None, tuple(map(record, cells)))
        for number, (rating, *cells) in enumerate(rows, 1)
    )
    settings.setdefault("total_rounds", len(players[0].records))
    return History(players, tiebreaks=tuple(tiebreaks.split()), **settings)


EXAMPLE = """
    2150  5w1  H    2w1  3b=
    2100  4b1  3w=  1b0  6w+
    2050  6w1  2b=  4w1  1w=
    2000  2w0  5w1  3b0  U
    1950  1b0  4b0  Z    Z
    1900  3b0  U    H    2b-
"""
