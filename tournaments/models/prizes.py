"""A tournament's prize list. The winners are derived; only the organiser's rulings are stored."""

from django.db import models

from tournaments.models.entrants import Entrant
from tournaments.models.fields import unique_constraint
from tournaments.models.prize_terms import PrizeTerms, RulingTerms
from tournaments.models.tournament import Tournament


class Prize(PrizeTerms):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.name or f"#{self.position}"


class PrizeRuling(RulingTerms):
    prize = models.ForeignKey(Prize, models.CASCADE, related_name="+")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [unique_constraint("one_ruling_a_prize", "prize", "place", "part")]

    def __str__(self) -> str:
        return f"{self.part} {self.place} of {self.prize_id}"
