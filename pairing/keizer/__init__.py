"""Keizer: a season for whoever turns up. docs/keizer.md states the rules."""

from pairing.keizer.ladder import Ladder, Term, ladders, working
from pairing.keizer.pairs import bye_by_hand, pair_by_hand, pair_keizer
from pairing.keizer.rules import Rules, Season, as_season

__all__ = [
    "Ladder",
    "Rules",
    "Season",
    "Term",
    "as_season",
    "bye_by_hand",
    "ladders",
    "pair_by_hand",
    "pair_keizer",
    "working",
]
