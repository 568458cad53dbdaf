"""Who is of the right age for a prize."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pairing.prizes import AgeLimits
from tournaments.models import Player
from tournaments.models.prize_terms import PrizeTerms

if TYPE_CHECKING:
    from tournaments.event.event import Event


def age_limits(prize: PrizeTerms) -> AgeLimits | None:
    return AgeLimits(prize.age_from, prize.age_to) if prize.age_from or prize.age_to else None


def players_aged(event: Event, limits: AgeLimits) -> frozenset[int]:
    """Their ids. It reads private columns, so it cannot be given the public event."""
    year = (event.tournament.starts_on or event.tournament.created_at).year

    def fits(player: Player) -> bool:
        if player.birth_date[:4].isdecimal():
            return limits.admit(year - int(player.birth_date[:4]))
        if player.age.isdecimal():
            return limits.admit(int(player.age))
        return player.age == Player.ADULT and limits.admit_any_adult()

    return frozenset(pk for pk, player in event.players.items() if fits(player))
