"""Knockouts, by seeded bracket or by a fresh draw every round.

Each record of the history holds the outcome of a whole match, however many games it took.
"""

from pairing.knockout.draw import pair_bracket, pair_random_knockout
from pairing.knockout.faults import Fault, find_fault
from pairing.knockout.ranking import knockout_standings
from pairing.knockout.seeded import seed_order
from pairing.knockout.state import bracket
from pairing.knockout.ties import Bracket, BracketRound, RoundKind, Tie

__all__ = [
    "Bracket",
    "BracketRound",
    "Fault",
    "RoundKind",
    "Tie",
    "bracket",
    "find_fault",
    "knockout_standings",
    "pair_bracket",
    "pair_random_knockout",
    "seed_order",
]
