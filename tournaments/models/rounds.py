"""What happened: rounds, their tables, who sat where, and each game's result."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pairing.scoring import Colour, Outcome
from tournaments.models.entrants import Entrant, Player
from tournaments.models.fields import between, unique_constraint
from tournaments.models.stages import Stage
from tournaments.text.results import PENDING, validate_result

_COLOURS = [(Colour.WHITE.value, _("White")), (Colour.BLACK.value, _("Black"))]


class Round(models.Model):
    class State(models.TextChoices):
        PLANNED = "planned"  # holds at most the byes booked for it
        DRAFT = "draft"
        PUBLISHED = "published"

    class Departure(models.TextChoices):
        CLUB_SYSTEM = "club", _("Paired by the club system, a departure from FIDE's rules")
        BY_HAND = "manual", _("Paired by hand")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # a playoff goes on from the stage before
    state = models.CharField(max_length=9, choices=State, default=State.PLANNED)
    # How many versions of its pairings players have seen: above 1, phones say it changed.
    version = models.PositiveSmallIntegerField(default=0)
    # A fingerprint of the position it was drawn from, to tell when a draft is out of date.
    basis = models.CharField(max_length=16, blank=True)
    departure = models.CharField(max_length=6, choices=Departure, blank=True)
    date = models.DateField(null=True, blank=True)
    start_position = models.PositiveSmallIntegerField(  # Chess960
        null=True, blank=True, validators=between(0, 959)
    )

    class Meta:
        constraints = [unique_constraint("one_round_a_number", "stage", "number")]

    def __str__(self) -> str:
        return str(self.number)


class Match(models.Model):
    """A table: two seats, and the games played there."""

    class Decider(models.TextChoices):
        ARMAGEDDON = "armageddon", _("Armageddon")
        LOTS = "lots", _("Drawing of lots")

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    table = models.PositiveSmallIntegerField()
    reasons = models.JSONField(default=list, blank=True)  # [why, entry, entry...] each
    manual = models.BooleanField(default=False)
    # What settled a level knockout match, and the seat that won it.
    decider = models.CharField(max_length=10, choices=Decider, blank=True)
    decider_winner = models.CharField(max_length=1, choices=_COLOURS, blank=True)

    def __str__(self) -> str:
        return str(self.table)


class Seat(models.Model):
    """An entrant's place in a round. Without one, the round counts as a zero-point bye."""

    KINDS = (
        *_COLOURS,
        (Outcome.ALLOCATED_BYE.value, _("Bye")),
        (Outcome.FULL_BYE.value, _("Full-point bye")),
        (Outcome.HALF_BYE.value, _("Half-point bye")),
        (Outcome.ZERO_BYE.value, _("Zero-point bye")),
        (Outcome.REST.value, pgettext_lazy("free round", "Rest")),
    )

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    # Restricted: removing an entrant must never take half of a match with it.
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=1, choices=KINDS)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="seats")
    reasons = models.JSONField(default=list, blank=True)  # for a bye; as on a match
    manual = models.BooleanField(default=False)

    class Meta:
        constraints = [
            unique_constraint("one_seat_a_round", "round", "entrant"),
            unique_constraint("one_seat_a_colour", "match", "kind"),
            models.CheckConstraint(
                condition=models.Q(kind__in=["w", "b"], match__isnull=False)
                | (~models.Q(kind__in=["w", "b"]) & models.Q(match__isnull=True)),
                name="colours_sit_at_a_table",
            ),
        ]

    def __str__(self) -> str:
        return self.kind


class Game(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    leg = models.PositiveSmallIntegerField(default=1)
    board = models.PositiveSmallIntegerField(default=1)
    # The entrant in the match's White seat has Black in this game.
    swapped = models.BooleanField(default=False)
    # Empty where a short team leaves a board.
    white = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    black = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    result = models.CharField(max_length=2, default=PENDING, validators=[validate_result])
    # Nobody entered this result: it follows from a leaver or an empty board.
    awarded = models.BooleanField(default=False)

    class Meta:
        constraints = [unique_constraint("one_game_a_board", "match", "leg", "board")]

    def __str__(self) -> str:
        return self.result

    @property
    def entered(self) -> bool:
        return self.result != PENDING and not self.awarded


class Report(models.Model):
    """A result that a player has reported. It changes nothing until a helper accepts it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    colour = models.CharField(max_length=1, choices=_COLOURS)  # of the player who reported it
    result = models.CharField(max_length=2, validators=[validate_result])
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [unique_constraint("one_report_of_a_kind", "game", "colour", "result")]

    def __str__(self) -> str:
        return self.result


class Friendly(models.Model):
    """A game that does not count. Nothing that pairs, ranks or rates reads it."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    white = models.ForeignKey(Player, models.CASCADE, related_name="+")
    black = models.ForeignKey(Player, models.CASCADE, related_name="+")
    result = models.CharField(max_length=2, default=PENDING, validators=[validate_result])

    def __str__(self) -> str:
        return self.result
