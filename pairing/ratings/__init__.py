"""Ratings: FIDE's tables, an estimate of FIDE's change, and a club's own Elo."""
