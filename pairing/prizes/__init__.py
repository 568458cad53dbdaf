"""Who wins which prize: cash, which can be shared, and trophies, which cannot."""

from pairing.prizes.cash import MAX_CASH_PRIZES, Payout, Share, Sharing, share_cash
from pairing.prizes.limits import AgeLimits, RatingLimits
from pairing.prizes.pools import CashPrize
from pairing.prizes.trophies import TrophyWinner, give_trophies

__all__ = [
    "MAX_CASH_PRIZES",
    "AgeLimits",
    "CashPrize",
    "Payout",
    "RatingLimits",
    "Share",
    "Sharing",
    "TrophyWinner",
    "give_trophies",
    "share_cash",
]
