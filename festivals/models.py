"""The stored facts of an event. Each section is a whole tournament."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from containers.models import Container, ContainerChange, ContainerLink
from tournaments.actions.write import RefusedError
from tournaments.models import Player, Tournament
from tournaments.models.fields import between, unique_constraint
from tournaments.models.prize_terms import PrizeRules, PrizeTerms, RulingTerms
from tournaments.playerlist import MAX_PLAYERS
from tournaments.text.names import fold

MAX_SECTIONS = 64


class Festival(Container, PrizeRules):
    NAMESPACE = "event"
    TOURNAMENTS = "sections__tournament"

    name = models.CharField(_("Event name"), max_length=100)
    venue = models.CharField(_("Venue"), max_length=100, blank=True)
    starts_on = models.DateField(_("Date"), null=True, blank=True)
    ends_on = models.DateField(_("Last day"), null=True, blank=True)
    notes = models.TextField(_("Notes for players"), max_length=2000, blank=True, default="")
    listed = models.BooleanField(_("List it on this site's first page"), default=False)
    announcement = models.CharField(_("Announcement"), max_length=280, blank=True)
    timer_ends_at = models.DateTimeField(null=True, blank=True)
    most_entries_in_all = models.PositiveSmallIntegerField(
        _("Most entries in the whole event"),
        null=True,
        blank=True,
        validators=between(1, MAX_PLAYERS),
    )

    def require_consistent(self) -> None:
        sections = self.sections.filter(tournament__deleted_at=None)
        names = [fold(name) for name in sections.values_list("name", flat=True)]
        if len(names) > MAX_SECTIONS:
            sentence = gettext("An event has at most %(most)d sections.")
            raise RefusedError(sentence % {"most": MAX_SECTIONS})
        if len(set(names)) < len(names):
            raise RefusedError(gettext("Two sections cannot have the same name."))
        players = Player.objects.filter(entrant__tournament__in=sections.values("tournament"))
        if players.count() > MAX_PLAYERS:
            sentence = gettext("An event has at most %(most)d players.")
            raise RefusedError(sentence % {"most": MAX_PLAYERS})


class Section(models.Model):
    """It leaves the event while its tournament is deleted, and returns when that is restored."""

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="sections")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="section")
    position = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(_("Section name"), max_length=40)
    # The first board that the event last gave it. Any other was set by the organiser, and is kept.
    first_board_given = models.PositiveSmallIntegerField(default=1)

    # Whom it is meant for, both ends included. Others are pointed out, and never refused.
    min_rating = models.PositiveSmallIntegerField(
        _("Lowest rating"), null=True, blank=True, validators=between(1, 4000)
    )
    max_rating = models.PositiveSmallIntegerField(
        _("Highest rating"), null=True, blank=True, validators=between(1, 4000)
    )
    min_age = models.PositiveSmallIntegerField(
        _("Youngest age"), null=True, blank=True, validators=between(1, 119)
    )
    max_age = models.PositiveSmallIntegerField(
        _("Oldest age"), null=True, blank=True, validators=between(1, 119)
    )

    def __str__(self) -> str:
        return self.name


class Move(models.Model):
    """Someone who was paired in one section, and moved on. It keeps them for their games' sake."""

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="moves")
    # Entrants' ids, and no foreign keys: a section removes and restores its entrants by itself.
    old = models.PositiveBigIntegerField()
    new = models.PositiveBigIntegerField()  # their latest, however often they have moved

    def __str__(self) -> str:
        return f"{self.old} to {self.new}"


class FestivalPrize(PrizeTerms):
    """A prize across sections."""

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="prizes")

    def __str__(self) -> str:
        return self.name or f"#{self.position}"


class FestivalRuling(RulingTerms):
    prize = models.ForeignKey(FestivalPrize, models.CASCADE, related_name="rulings")
    # An id, and no foreign key: a section removes and restores its entrants by itself.
    entrant = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [unique_constraint("one_festival_ruling_a_prize", "prize", "place", "part")]

    def __str__(self) -> str:
        return f"{self.part} {self.place} of {self.prize_id}"


class FestivalLink(ContainerLink):
    container = models.ForeignKey(Festival, models.CASCADE, related_name="links")


class FestivalChange(ContainerChange):
    container = models.ForeignKey(Festival, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [unique_constraint("one_festival_change_a_revision", "container", "revision")]
