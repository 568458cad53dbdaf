"""The rows of an event's own prize list, which spans its sections."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from festivals.models import Festival, FestivalPrize, FestivalRuling
from festivals.public_columns import public_row
from pairing.prizes import AgeLimits
from tournaments.event import Event
from tournaments.event.prize_ages import age_limits, players_aged


@dataclass(frozen=True)
class PrizeList:
    prizes: Sequence[FestivalPrize] = ()
    rulings: Sequence[FestivalRuling] = ()
    ages: Mapping[AgeLimits, frozenset[int]] = field(default_factory=dict)  # as `Event.prize_ages`

    @property
    def public(self) -> PrizeList:
        prizes, rulings = map(public_row, self.prizes), map(public_row, self.rulings)
        return PrizeList(list(prizes), list(rulings), self.ages)


def read_prize_list(festival: Festival, sections: Sequence[Event]) -> PrizeList:
    """It reads private columns of the sections."""
    prizes = list(FestivalPrize.objects.filter(festival=festival.pk).order_by("position", "pk"))
    if not prizes:
        return PrizeList()
    ages = {
        limits: frozenset[int]().union(*(players_aged(event, limits) for event in sections))
        for limits in filter(None, map(age_limits, prizes))
    }
    rulings = FestivalRuling.objects.filter(prize__festival=festival.pk).order_by("pk")
    return PrizeList(prizes, list(rulings), ages)
