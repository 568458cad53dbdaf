"""The stored facts of a club. Ratings, season tables and guests are derived from its games."""

import secrets
from datetime import date

from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from containers.models import Container, ContainerChange, ContainerLink
from pairing.ratings.club import STARTING_VALUE
from pairing.scoring import POINT
from tournaments.actions.write import RefusedError
from tournaments.models import Player, Tournament
from tournaments.models.fields import between, unique_constraint
from tournaments.text.names import fold

MAX_MEMBERS = 2000
MAX_TOURNAMENTS = 2000
MAX_SEASONS = 200
# Of one season.
MAX_PLACES, MAX_CATEGORIES, MOST_POINTS = 200, 20, 1000 * POINT


def new_member_key() -> str:
    return secrets.token_hex(8)


class Club(Container):
    NAMESPACE = "club"
    TOURNAMENTS = "ties__tournament"
    SHOWN_BELOW = ("name", "text", "logo_digest", "deleted_at")  # sections outlast it

    class Seeding(models.TextChoices):
        CLUB = "club", _("Club rating")
        OFFICIAL = "official", _("Official rating")

    name = models.CharField(_("Club name"), max_length=100)
    venue = models.CharField(_("Venue"), max_length=100, blank=True)
    text = models.TextField(_("A few lines about the club"), max_length=600, blank=True)
    listed = models.BooleanField(_("List it on this site's first page"), default=False)
    short_names = models.BooleanField(_("Show first name and initial only"), default=False)
    surname_first = models.BooleanField(_("Names are written surname first"), default=False)

    logo_digest = models.CharField(max_length=12, blank=True)  # empty without a Logo
    poster_origin = models.TextField(blank=True)  # the address on the last poster made

    weekday = models.PositiveSmallIntegerField(
        _("Club night"), null=True, blank=True, choices=list(WEEKDAYS.items())
    )
    starts_at = models.TimeField(_("Play starts at"), null=True, blank=True)
    # Until it has passed, it takes the place of the next club night: after a holiday, say.
    next_date = models.DateField(_("Next date"), null=True, blank=True)

    seeding = models.CharField(_("Seed by"), max_length=8, choices=Seeding, default=Seeding.CLUB)
    starting_rating = models.PositiveSmallIntegerField(
        _("Club rating of a newcomer"), default=STARTING_VALUE, validators=between(1, 4000)
    )

    @property
    def logo_url(self) -> str:
        return self.url("logo", self.logo_digest) if self.logo_digest else ""

    def own_tournaments(self) -> models.QuerySet[Tournament]:
        return self.tournaments().filter(section=None)

    def require_consistent(self) -> None:
        if self.members.filter(status__in=Member.LISTED).count() > MAX_MEMBERS:
            raise RefusedError(
                gettext("A club has at most %(most)d members.") % {"most": MAX_MEMBERS}
            )
        if self.ties.count() > MAX_TOURNAMENTS:
            sentence = gettext("A club has at most %(most)d tournaments.")
            raise RefusedError(sentence % {"most": MAX_TOURNAMENTS})
        if self.short_names and (full := self.tournaments().filter(short_names=False).first()):
            sentence = gettext("%(name)s shows full names, which the club does not.")
            raise RefusedError(sentence % {"name": full})
        seasons = [fold(name) for name in self.seasons.values_list("name", flat=True)]
        if len(seasons) > MAX_SEASONS:
            raise RefusedError(
                gettext("A club has at most %(most)d seasons.") % {"most": MAX_SEASONS}
            )
        if len(set(seasons)) < len(seasons):
            raise RefusedError(gettext("Two seasons cannot have the same name."))


class Logo(models.Model):
    """A table of its own, so that reading a club does not read its picture."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="logo")
    data = models.TextField()  # WebP in base64, which a Change and a JSON file can hold

    def __str__(self) -> str:
        return f"of {self.club_id}"


class Member(models.Model):
    """Their games are those of each Player whose `member_key` is their `key`.

    A guest is a Player whose key no Member has. They become a member by a row with that key.
    """

    class Status(models.TextChoices):
        ACTIVE = "active", _("Member")
        RETIRED = "retired", _("Retired")
        ERASED = "erased", _("Erased")  # only a neutral name and the start rating are left
        MERGED = "merged", _("Merged")  # kept so that a phone which picked them can follow

    LISTED = (Status.ACTIVE, Status.RETIRED)

    # The columns that a Player has too, and is given when the member is entered.
    DETAILS = (
        *("name", "rating", "club_name", "tag", "title", "federation", "fide_id", "national_id"),
        *("sex", "birth_date", "public_name"),
    )

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    key = models.CharField(max_length=16, default=new_member_key)  # never public
    status = models.CharField(max_length=7, choices=Status, default=Status.ACTIVE)
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    name = models.CharField(_("Name"), max_length=100)
    rating = models.PositiveSmallIntegerField(
        _("Official rating"), null=True, blank=True, validators=between(1, 4000)
    )
    start_rating = models.PositiveSmallIntegerField(
        _("Club rating to start from"), null=True, blank=True, validators=between(1, 4000)
    )
    club_name = models.CharField(_("Club or school"), max_length=100, blank=True)
    tag = models.CharField(_("Tag"), max_length=100, blank=True)
    title = models.CharField(
        pgettext_lazy("chess title, such as GM", "Title"),
        max_length=3,
        choices=[(t, t) for t in Player.TITLES],
        blank=True,
    )
    federation = models.CharField(_("Federation"), max_length=3, blank=True)
    fide_id = models.CharField(_("FIDE ID"), max_length=11, blank=True)
    national_id = models.CharField(_("National ID"), max_length=20, blank=True)
    sex = models.CharField(_("Sex"), max_length=1, choices=Player.Sex, blank=True)
    birth_date = models.CharField(_("Date of birth"), max_length=10, blank=True)  # as a Player's
    public_name = models.CharField(_("Public name"), max_length=100, blank=True)
    note = models.CharField(_("Private note"), max_length=300, blank=True)

    class Meta:
        constraints = [unique_constraint("one_member_a_key", "club", "key")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def like(cls, player: Player) -> "Member":
        """Not yet saved. A list's rating is the official one, and the club rating's start."""
        details = {name: getattr(player, player_column(name)) for name in cls.DETAILS}
        key = player.member_key or new_member_key()
        return cls(key=key, start_rating=player.rating, note=player.note, **details)

    def as_player(self) -> Player:
        """Not yet saved."""
        details = {player_column(name): getattr(self, name) for name in self.DETAILS}
        return Player(member_key=self.key, **details)


def player_column(member_column: str) -> str:
    return "club" if member_column == "club_name" else member_column


class Tie(models.Model):
    """Makes a tournament the club's. It may be a section of an event as well."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="ties")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="tie")
    rated = models.BooleanField(_("Counts for club ratings"), default=True)
    by_club_rating = models.BooleanField(default=False)  # its players are given their club ratings

    def __str__(self) -> str:
        return f"{self.tournament_id} in {self.club_id}"


class Season(models.Model):
    class Scoring(models.TextChoices):
        PLACE = "place", _("By place, after tie-breaks")
        LEVEL = "level", _("By place, and equal scores share")
        SCORE = "score", _("By score")

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("Season name"), max_length=100)
    starts_on = models.DateField(_("First day"), null=True, blank=True)
    ends_on = models.DateField(_("Last day"), null=True, blank=True)
    automatic = models.BooleanField(_("Every tournament between these days counts"), default=True)
    scoring = models.CharField(_("Points"), max_length=5, choices=Scoring, default=Scoring.PLACE)
    # Points are in tenths. The scale has those for first place, second and so on.
    scale = models.JSONField(default=list, blank=True)
    turning_up = models.PositiveSmallIntegerField(default=0, validators=between(0, MOST_POINTS))
    best = models.PositiveSmallIntegerField(
        _("Best results that count"), null=True, blank=True, validators=between(1, 999)
    )
    categories = models.JSONField(default=list, blank=True)  # see seasons/categories.py

    def __str__(self) -> str:
        return self.name

    def takes(self, day: date) -> bool:
        """Whether a tournament that begins on that day counts, unless an entry says otherwise."""
        return self.automatic and (self.starts_on or day) <= day <= (self.ends_on or day)


class SeasonEntry(models.Model):
    """The organiser's choice that a tournament counts for a season or not, whatever its date."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    counts = models.BooleanField(default=True)

    class Meta:
        constraints = [unique_constraint("once_a_season", "season", "tournament")]

    def __str__(self) -> str:
        return f"{self.tournament_id} in {self.season_id}"


class StoredDigest(models.Model):
    """Not a fact: see records/storing.py. It holds no names."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()
    layout = models.PositiveSmallIntegerField()
    build = models.CharField(max_length=16)
    text = models.TextField()

    def __str__(self) -> str:
        return f"{self.tournament_id} at {self.revision}"


class ClubLink(ContainerLink):
    container = models.ForeignKey(Club, models.CASCADE, related_name="links")


class ClubChange(ContainerChange):
    container = models.ForeignKey(Club, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [unique_constraint("one_club_change_a_revision", "container", "revision")]
