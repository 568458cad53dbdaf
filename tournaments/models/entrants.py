"""Who takes part. An entrant is what gets paired: an individual is a team of one."""

from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models.fields import between, unique_constraint
from tournaments.models.tournament import Tournament


class Entrant(models.Model):
    class Status(models.TextChoices):
        HERE = "here", _("Here")
        AWAY = "away", _("Not here")
        LEFT = "left", _("Left early")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    # The place in the list as entered. Stored reasons name entrants by it: it never changes.
    entry = models.PositiveIntegerField()
    name = models.CharField(_("Team name"), max_length=100, blank=True)
    status = models.CharField(max_length=4, choices=Status, default=Status.HERE)
    house = models.BooleanField(_("House player"), default=False)
    takes_no_prize = models.BooleanField(_("Takes no prize"), default=False)
    fixed_board = models.PositiveSmallIntegerField(
        _("Fixed board"), null=True, blank=True, validators=between(1, 9999)
    )
    # In an arena: when they last finished a game, joined or returned. None: since the start.
    free_since = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [unique_constraint("one_entrant_an_entry", "tournament", "entry")]

    def __str__(self) -> str:
        return self.name or f"#{self.entry}"


class Player(models.Model):
    class Sex(models.TextChoices):
        FEMALE = "w", _("Female")
        MALE = "m", _("Male")

    class Paid(models.TextChoices):
        YES = "yes", _("Paid")
        NO = "no", _("Not paid")
        WAIVED = "off", _("No fee to pay")

    ADULT = "adult"  # an age
    HIGHEST_K = 99
    TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="players")
    board = models.PositiveSmallIntegerField(default=1)  # the place in the roster
    name = models.CharField(_("Name"), max_length=100)
    rating = models.PositiveSmallIntegerField(
        _("Rating"), null=True, blank=True, validators=between(1, 4000)
    )
    k_factor = models.PositiveSmallIntegerField(
        _("K factor"), null=True, blank=True, validators=between(1, HIGHEST_K)
    )
    club = models.CharField(_("Club or school"), max_length=100, blank=True)
    tag = models.CharField(_("Tag"), max_length=100, blank=True)
    title = models.CharField(
        pgettext_lazy("chess title, such as GM", "Title"),
        max_length=3,
        choices=[(t, t) for t in TITLES],
        blank=True,
    )
    federation = models.CharField(_("Federation"), max_length=3, blank=True)
    fide_id = models.CharField(_("FIDE ID"), max_length=11, blank=True)
    sex = models.CharField(_("Sex"), max_length=1, choices=Sex, blank=True)
    # Text, because lists and reports often hold the year alone: YYYY-MM-DD or YYYY.
    birth_date = models.CharField(_("Date of birth"), max_length=10, blank=True)
    # In the year of the event, for lists without dates of birth. Those often just say "adult".
    age = models.CharField(
        _("Age"),
        max_length=5,
        blank=True,
        validators=[
            RegexValidator(
                # Translators: use the same word as in your translation of "adult".
                rf"\A([1-9][0-9]?|1[01][0-9]|{ADULT})\Z",
                _("Write a number of years, or “adult”."),
            )
        ],
    )
    section = models.CharField(_("Section"), max_length=100, blank=True)
    national_id = models.CharField(_("National ID"), max_length=20, blank=True)
    paid = models.CharField(_("Entry fee"), max_length=3, choices=Paid, blank=True)
    note = models.CharField(_("Private note"), max_length=300, blank=True)
    # With short names, it replaces the automatic one.
    public_name = models.CharField(_("Public name"), max_length=100, blank=True)
    # Who this is in a club's other tournaments. Text, so that it survives undo and files.
    member_key = models.CharField(_("Club member"), max_length=16, blank=True, default="")

    # Not stored: an event sets it on players who share a name. See event/namesakes.py.
    distinction = ""

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """The name as pages show it."""
        return f"{self.name} ({self.distinction})" if self.distinction else self.name


class KeepApart(models.Model):
    """Entrants who should not meet, such as siblings."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    name = models.CharField(_("Name of the group"), max_length=100, blank=True)
    first_round = models.PositiveSmallIntegerField(default=1)
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class KeptApart(models.Model):
    group = models.ForeignKey(KeepApart, models.CASCADE, related_name="members")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    class Meta:
        constraints = [unique_constraint("kept_apart_once_a_group", "group", "entrant")]

    def __str__(self) -> str:
        return f"{self.entrant_id} in {self.group_id}"


class SignUp(models.Model):
    """A request to play, which the organiser has yet to approve or decline."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    name = models.CharField(_("Name"), max_length=100)
    rating = models.PositiveSmallIntegerField(
        _("Rating"), null=True, blank=True, validators=between(1, 4000)
    )
    club = models.CharField(_("Club or school"), max_length=100, blank=True)
    birth_date = models.CharField(_("Year of birth"), max_length=10, blank=True, default="")
    fide_id = models.CharField(_("FIDE ID"), max_length=11, blank=True, default="")
    national_id = models.CharField(_("National ID"), max_length=20, blank=True, default="")
    byes = models.JSONField(default=list, blank=True)  # rounds in which they want a half-point bye
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
