"""What a player sends in about a round to come, until the organiser answers it."""

from django.db import models
from django.utils import timezone

from pairing.scoring import Outcome
from tournaments.models.entrants import Entrant
from tournaments.models.fields import between
from tournaments.models.stages import MAX_SWISS_ROUNDS


class AbsenceRequest(models.Model):
    """A player's "not coming". It changes nothing until the organiser accepts it."""

    KINDS = (Outcome.HALF_BYE, Outcome.FULL_BYE)

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    round_number = models.PositiveSmallIntegerField(validators=between(1, MAX_SWISS_ROUNDS))
    kind = models.CharField(max_length=1, choices=[(kind.value, kind.name) for kind in KINDS])
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.entrant_id} in {self.round_number}"
