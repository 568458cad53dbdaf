"""A tournament, the links that open it, and the record of its changes."""

import secrets

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models.fields import between, unique_constraint
from tournaments.models.prize_terms import PrizeRules
from tournaments.text.fees import validate_fee
from tournaments.text.languages import active_language
from tournaments.text.phrases import PhraseDecoder, PhraseEncoder
from tournaments.text.time_controls import Category
from tournaments.text.timetables import validate_timetable

_SLUG_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"  # no i, l, o or u to misread on paper
MAX_BOARDS = 10


def new_slug() -> str:
    """Ten letters of 32: 50 bits, too many to guess and few enough to type."""
    return "".join(secrets.choice(_SLUG_LETTERS) for _letter in range(10))


def new_epoch() -> str:
    return secrets.token_hex(4)


def new_secret() -> str:
    return secrets.token_hex(16)


class _WithoutHidden(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().exclude(epoch=Tournament.HIDDEN)


class Tournament(PrizeRules):
    HIDDEN = ""  # its epoch while it is only part imported, or part erased

    class Variant(models.TextChoices):
        STANDARD = "standard", _("Standard chess")
        CHESS960 = "chess960", _("Chess960")
        BUGHOUSE = "bughouse", _("Bughouse")

    class Asks(models.TextChoices):
        NO = "no", _("Do not ask")
        OPTIONAL = "optional", _("Optional")
        REQUIRED = "required", _("Required")

    slug = models.CharField(max_length=10, unique=True, default=new_slug)
    revision = models.PositiveIntegerField(default=0)
    # A restore rewinds the revision, so it renews this: caches and polls key on both.
    epoch = models.CharField(max_length=8, default=new_epoch)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    finished = models.BooleanField(default=False)

    name = models.CharField(_("Tournament name"), max_length=100)
    venue = models.CharField(_("Venue"), max_length=100, blank=True)
    starts_on = models.DateField(_("Date"), null=True, blank=True)
    ends_on = models.DateField(_("Last day"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(
        _("Minutes each"), null=True, blank=True, validators=between(1, 600)
    )
    increment = models.PositiveSmallIntegerField(
        _("Increment, seconds"), null=True, blank=True, validators=between(0, 180)
    )
    # Blank: as the time control suggests.
    category = models.CharField(
        pgettext_lazy("blitz, rapid or classic", "Category"),
        max_length=8,
        choices=Category,
        blank=True,
    )
    boards = models.PositiveSmallIntegerField(
        _("Boards in a match"), default=1, validators=between(1, MAX_BOARDS)
    )
    variant = models.CharField(
        _("Variant"), max_length=8, choices=Variant, default=Variant.STANDARD
    )
    first_board = models.PositiveSmallIntegerField(
        _("First board number"), default=1, validators=between(1, 9000)
    )

    # One start for each round, as in text/timetables.py.
    timetable = models.JSONField(
        _("Timetable"), default=list, blank=True, validators=[validate_timetable]
    )
    # As typed, with its currency. It is for each entrant, so a team pays once.
    fee = models.CharField(
        _("Entry fee"), max_length=20, blank=True, default="", validators=[validate_fee]
    )

    # The sign-up form.
    asks_club = models.CharField(
        _("Club or school"), max_length=8, choices=Asks, default=Asks.OPTIONAL
    )
    asks_birth_date = models.CharField(
        _("Age, by year of birth"), max_length=8, choices=Asks, default=Asks.NO
    )
    asks_fide_id = models.CharField(_("FIDE ID"), max_length=8, choices=Asks, default=Asks.NO)
    asks_national_id = models.CharField(
        _("National ID"), max_length=8, choices=Asks, default=Asks.NO
    )
    most_byes_asked = models.PositiveSmallIntegerField(
        _("Half-point byes that each may ask for"), null=True, blank=True, validators=between(0, 9)
    )
    most_entries = models.PositiveSmallIntegerField(
        _("Most entries"), null=True, blank=True, validators=between(1, 2000)
    )
    sign_up_closes_at = models.DateTimeField(_("Sign-up closes"), null=True, blank=True)

    # For a rating report.
    federation = models.CharField(_("Federation"), max_length=3, blank=True)
    arbiter = models.CharField(_("Chief arbiter"), max_length=100, blank=True)
    deputies = models.TextField(_("Deputy arbiters"), max_length=1000, blank=True)
    rate_of_play = models.CharField(_("Rate of play, in words"), max_length=200, blank=True)

    listed = models.BooleanField(_("List it on this site's first page"), default=False)
    short_names = models.BooleanField(_("Show first name and initial only"), default=False)
    surname_first = models.BooleanField(_("Names are written surname first"), default=False)
    takes_sign_ups = models.BooleanField(_("Players may sign themselves up"), default=False)
    takes_reports = models.BooleanField(_("Players may report their results"), default=False)
    embeddable = models.BooleanField(_("Other sites may show it"), default=False)
    # Of the projector, paper and downloads.
    language = models.CharField(max_length=12, default=active_language)
    announcement = models.CharField(_("Announcement"), max_length=280, blank=True)
    timer_ends_at = models.DateTimeField(null=True, blank=True)

    objects = _WithoutHidden()
    with_hidden = models.Manager["Tournament"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pairings", args=[self.slug])

    @property
    def for_teams(self) -> bool:
        return self.boards > 1

    @property
    def is_bughouse(self) -> bool:
        return self.variant == self.Variant.BUGHOUSE

    @property
    def has_game_points(self) -> bool:
        """Not in bughouse: its match has one result, and so is scored like a single game."""
        return self.for_teams and not self.is_bughouse


class Who(models.TextChoices):
    """Those who make changes, other than helpers."""

    ORGANISER = "organiser", _("Organiser")
    PLAYER = "player", _("A player’s phone")
    SIGN_UP = "sign-up", _("Sign-up form")


class BaseLink(models.Model):
    """A secret that makes a browser an organiser or a helper. It never enters a Change."""

    class Role(models.TextChoices):
        ORGANISER = "organiser", _("Organiser")
        HELPER = "helper", _("Helper")

    role = models.CharField(max_length=9, choices=Role)
    name = models.CharField(_("Helper's name"), max_length=40, blank=True)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name or self.get_role_display()

    def get_absolute_url(self) -> str:
        return reverse("key", args=[self.secret])

    @property
    def who(self) -> str:
        """As `Change.who`. Each helper's link is a desk of its own, whatever its name."""
        return Who.ORGANISER if self.role == self.Role.ORGANISER else f"helper:{self.pk}"


class Link(BaseLink):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="links")

    # Not stored: set on a stand-in for the link of an event. See web/above.py.
    above: BaseLink | None = None

    @property
    def who(self) -> str:
        return self.above.who if self.above else super().who


class BaseChange(models.Model):
    """One entry in the history: who did what, with the edits that an undo reverses."""

    revision = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    # A `Who`, or "helper:" and the id of a link. Compare this, and show `author`.
    who = models.CharField(max_length=100)
    who_name = models.CharField(max_length=100, blank=True)  # a helper's; it outlasts their link
    # Tells apart the browsers that share a link. Empty for a command, and before version 2.
    device = models.CharField(max_length=16, blank=True, default="")
    kind = models.CharField(max_length=24)
    # A `Phrase`. Version 1 stored a finished English sentence, which stays a string.
    summary = models.JSONField(encoder=PhraseEncoder, decoder=PhraseDecoder)
    # {"table", "id", "before", "after"} in the order made; None if the row does not exist.
    edits = models.JSONField(default=list, encoder=DjangoJSONEncoder)
    undoable = models.BooleanField(default=True)
    reverses = models.PositiveIntegerField(null=True, blank=True)  # the revision undone

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.summary)

    @property
    def author(self) -> str:
        """Who made it, in the reader's language."""
        return self.who_name or str(dict(Who.choices).get(self.who, self.who))


class Change(BaseChange):
    # The kind of a change that is undone only together with those made elsewhere at the same time.
    JOINT = "joint"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [unique_constraint("one_change_a_revision", "tournament", "revision")]
