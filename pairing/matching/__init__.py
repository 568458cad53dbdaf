"""Matchings in general graphs. A set of vertices is an integer, with bit i for vertex i."""

from pairing.matching.best import BestMatchings, EdgeCost
from pairing.matching.cardinality import UNMATCHED, Matching, bits, lowest

__all__ = [
    "UNMATCHED",
    "BestMatchings",
    "EdgeCost",
    "Matching",
    "bits",
    "lowest",
]
