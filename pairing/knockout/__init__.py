"""Knockouts, by seeded bracket or by a fresh draw every round.

Each record of the history holds the outcome of a whole match, however many games it took.
"""

from pairing.knockout.draw import pair_bracket, pair_random_knockout
from pairing.knockout.picture import bracket
from pairing.knockout.seeded import seed_order
from pairing.knockout.ties import Bracket, BracketRound, RoundKind, Tie

__all__ = [
    "Bracket",
    "BracketRound",
    "RoundKind",
    "Tie",
    "bracket",
    "pair_bracket",
    "pair_random_knockout",
    "seed_order",
]
