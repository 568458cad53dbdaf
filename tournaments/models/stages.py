"""A stage owns the format: its system, points, tie-breaks and pairing numbers."""

import secrets
from fractions import Fraction

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from pairing.keizer.rules import MAX_COUNT, MAX_FIRST_VALUE
from pairing.scoring import POINT, Colour, Scoring
from tournaments.models.entrants import Entrant
from tournaments.models.fields import between, unique_constraint
from tournaments.models.tournament import Tournament
from tournaments.text.shares import SHARES, share_text

MAX_SWISS_ROUNDS = 99
MAX_CYCLES = 6
ARENA_MINUTES = 60
_TENTHS = between(0, 10 * POINT)
_SHARES = [(share, share_text(Fraction(share))) for share in SHARES]


def new_random_seed() -> int:
    return secrets.randbits(31)


class Stage(models.Model):
    class Order(models.TextChoices):
        RATING = "rating", _("By rating")
        LISTED = "listed", _("As listed")
        SHUFFLED = "shuffled", _("Shuffled")

    class Percentage(models.TextChoices):
        SHOWN = "shown", _("Show them")
        RANKS = "ranks", _("Show them, and rank by percentage")

    class ColourPreferences(models.TextChoices):
        A = "a", _("Type A: strong only")
        B = "b", _("Type B: strong and mild")
        NONE = "none", pgettext_lazy("no colour preferences", "None")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField(default=1)
    system = models.CharField(max_length=20)  # a key of tournaments.formats.FORMATS
    rules_edition = models.CharField(max_length=8, default="2026")
    random_seed = models.PositiveIntegerField(default=new_random_seed)
    # Blank: by rating if anyone has one, else shuffled.
    order = models.CharField(_("Starting order"), max_length=8, choices=Order, blank=True)
    initial_colour = models.CharField(
        max_length=1, choices=[(c.value, c.name) for c in Colour], default=Colour.WHITE.value
    )
    tiebreaks = models.JSONField(default=list, blank=True)
    shows_rating_changes = models.BooleanField(
        _("Show performance and the estimated FIDE rating change"), default=False
    )

    # In tenths of a point; for teams, these are the match points.
    win_points = models.PositiveSmallIntegerField(default=POINT, validators=_TENTHS)
    draw_points = models.PositiveSmallIntegerField(default=POINT // 2, validators=_TENTHS)
    loss_points = models.PositiveSmallIntegerField(default=0, validators=_TENTHS)
    bye_points = models.PositiveSmallIntegerField(default=POINT, validators=_TENTHS)
    absence_points = models.PositiveSmallIntegerField(default=0, validators=_TENTHS)
    rest_points = models.PositiveSmallIntegerField(default=0, validators=_TENTHS)
    game_points_first = models.BooleanField(_("Rank by game points first"), default=False)

    # Swiss. No number of rounds means the one suggested for the field, until round 1 is out.
    planned_rounds = models.PositiveSmallIntegerField(
        _("Rounds"), null=True, blank=True, validators=between(1, MAX_SWISS_ROUNDS)
    )
    baku = models.BooleanField(_("Baku acceleration"), default=False)
    clubs_apart_rounds = models.PositiveSmallIntegerField(
        _("Keep club-mates apart for this many rounds"),
        default=0,
        validators=between(0, MAX_SWISS_ROUNDS),
    )

    percentage = models.CharField(
        _("Games played and percentage"), max_length=5, choices=Percentage, blank=True
    )
    minimum_games = models.PositiveSmallIntegerField(
        _("Minimum of games"), default=0, validators=between(0, MAX_SWISS_ROUNDS)
    )

    # Keizer. A share is of the player's own value.
    rematch_gap = models.PositiveSmallIntegerField(
        _("Rounds between rematches"), default=4, validators=between(0, MAX_COUNT)
    )
    keizer_first_value = models.PositiveSmallIntegerField(
        _("Value of first place"), null=True, blank=True, validators=between(1, MAX_FIRST_VALUE)
    )
    keizer_without_own_value = models.BooleanField(
        _("Leave a player’s own value out of the score"), default=False
    )
    keizer_bye = models.CharField(
        _("The bye of an odd field"), max_length=5, choices=_SHARES, default="2/3"
    )
    keizer_duty = models.CharField(
        _("Away for the club"), max_length=5, choices=_SHARES, default="2/3"
    )
    keizer_notice = models.CharField(
        _("Absent with notice"), max_length=5, choices=_SHARES, default="1/3"
    )
    keizer_absence = models.CharField(
        _("Absent without notice"), max_length=5, choices=_SHARES, default="0"
    )
    keizer_most_absences = models.PositiveSmallIntegerField(
        _("Most absences that earn anything"),
        null=True,
        blank=True,
        validators=between(0, MAX_COUNT),
    )
    absences_in_person = models.BooleanField(
        _("Do not take “not coming” from phones"), default=False
    )

    # FIDE's team Swiss.
    colour_preferences = models.CharField(
        _("Colour preferences"), max_length=4, choices=ColourPreferences, default="a"
    )
    first_score_only = models.BooleanField(_("Ignore the second score for colours"), default=False)

    # Round robin.
    cycles = models.PositiveSmallIntegerField(
        _("Cycles"), default=1, validators=between(1, MAX_CYCLES)
    )
    plain_order = models.BooleanField(_("Keep the tables' plain order of rounds"), default=False)
    random_last_colours = models.BooleanField(_("Random colours in the last cycle"), default=False)
    drop_early_leavers = models.BooleanField(
        _("Drop those who leave before half their games"), default=False
    )
    groups = models.PositiveSmallIntegerField(_("Groups"), default=1, validators=between(1, 16))

    # Knockout.
    legs = models.PositiveSmallIntegerField(
        _("Games in a match"), default=1, validators=between(1, 6)
    )
    third_place = models.BooleanField(_("Play a match for third place"), default=False)

    # Arena. Its end is the tournament's timer, which the first pairing sets.
    arena_minutes = models.PositiveSmallIntegerField(
        _("Length, minutes"), default=ARENA_MINUTES, validators=between(1, 720)
    )
    pairs_by_itself = models.BooleanField(_("Pair by itself as results come in"), default=False)

    # A playoff: how many come from each group of the stage before, and on what clock.
    qualifiers = models.PositiveSmallIntegerField(default=0, validators=between(0, 64))
    # Rulings on ties for the last qualifying place: the entries that go through, and the others.
    line_order = models.JSONField(default=list, blank=True)
    passed_over = models.JSONField(default=list, blank=True)
    basis = models.CharField(max_length=16, blank=True)  # fingerprints its qualifying standings
    minutes = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 600))
    increment = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(0, 180))

    class Meta:
        constraints = [unique_constraint("one_stage_a_number", "tournament", "number")]

    def __str__(self) -> str:
        return f"{self.number}. {self.system}"

    @property
    def scoring(self) -> Scoring:
        return Scoring(
            win=self.win_points,
            draw=self.draw_points,
            loss=self.loss_points,
            bye=self.bye_points,
            absence=self.absence_points,
            rest=self.rest_points,
        )

    def set_scoring(self, scoring: Scoring) -> None:
        for outcome, points in vars(scoring).items():
            setattr(self, f"{outcome}_points", points)


class Seed(models.Model):
    """An entrant's group and pairing number in a stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    group = models.PositiveSmallIntegerField(default=1)
    number = models.PositiveIntegerField()
    virtual_points = models.JSONField(default=list, blank=True)  # tenths, from round 1

    class Meta:
        constraints = [
            unique_constraint("one_seed_an_entrant", "stage", "entrant"),
            unique_constraint("one_entrant_a_number", "stage", "group", "number"),
        ]

    def __str__(self) -> str:
        return f"{self.group}.{self.number}"
