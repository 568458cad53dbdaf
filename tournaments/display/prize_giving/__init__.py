"""A prize list with its winners, for the pages and for paper."""

from tournaments.display.prize_giving.awards import prize_giving
from tournaments.display.prize_giving.field import Contender
from tournaments.display.prize_giving.outcome import PrizeGiving
from tournaments.display.prize_giving.tournament import prizes_of

__all__ = ["Contender", "PrizeGiving", "prize_giving", "prizes_of"]
