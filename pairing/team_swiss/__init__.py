"""FIDE's Swiss Team Pairing System (Handbook C.04.6), in force from February 2026."""

from pairing.team_swiss.system import pair_by_hand, pair_team_swiss

__all__ = ["pair_by_hand", "pair_team_swiss"]
