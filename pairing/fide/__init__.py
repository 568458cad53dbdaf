"""The FIDE Dutch system (Handbook C.04.3), in the edition in force from February 2026."""

from pairing.fide.acceleration import baku_group_size, baku_points, supports_baku, with_baku
from pairing.fide.dutch import pair_dutch
from pairing.fide.ranking import ranking_key

__all__ = [
    "baku_group_size",
    "baku_points",
    "pair_dutch",
    "ranking_key",
    "supports_baku",
    "with_baku",
]
