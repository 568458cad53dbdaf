"""The columns of a prize list, apart from whatever owns it."""

from collections.abc import Sequence

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing.prizes import MAX_CASH_PRIZES
from tournaments.models.fields import between

MAX_PLACES = 20
MAX_PRIZES = 50
MAX_CENTS = 100_000_000_000
MAX_TROPHY_LETTERS = 40


class PrizeRules(models.Model):
    class Sharing(models.TextChoices):
        EQUAL = "equal", _("Share equally")
        HORT = "hort", _("Hort system: half by tie-break, half shared")
        NONE = "none", _("By tie-break")

    prize_currency = models.CharField(_("Currency"), max_length=5, blank=True)
    prize_sharing = models.CharField(
        _("Cash, when players are level on points"),
        max_length=5,
        choices=Sharing,
        default=Sharing.EQUAL,
    )
    several_trophies = models.BooleanField(_("One player may take several trophies"), default=False)

    class Meta:
        abstract = True


class PrizeTerms(models.Model):
    """One category of the list: who may win, and what each place is worth."""

    class Unrated(models.TextChoices):
        BELOW = "below", _("Count as below every rating")
        NEVER = "never", _("Cannot win it")
        ONLY = "only", _("Only they can win it")

    position = models.PositiveIntegerField(default=1)
    name = models.CharField(_("Name of the prize"), max_length=60, blank=True)
    # From first place down: [cents, the name of a trophy]. Either may be 0 or empty.
    places = models.JSONField(default=list)
    # Set for a prize that goes to clubs or schools, by the points of that many of their players.
    counted = models.PositiveSmallIntegerField(
        _("Players who count for each club or school"),
        null=True,
        blank=True,
        validators=between(1, 20),
    )
    rating_from = models.PositiveSmallIntegerField(
        _("Rated from"), null=True, blank=True, validators=between(1, 4000)
    )
    rating_under = models.PositiveSmallIntegerField(
        _("Rated under"), null=True, blank=True, validators=between(1, 4000)
    )
    unrated = models.CharField(
        _("Unrated players"), max_length=5, choices=Unrated, default=Unrated.BELOW
    )
    age_from = models.PositiveSmallIntegerField(
        _("Age from"), null=True, blank=True, validators=between(1, 119)
    )
    age_to = models.PositiveSmallIntegerField(
        _("Age up to"), null=True, blank=True, validators=between(1, 119)
    )
    sex = models.CharField(
        _("Sex"), max_length=1, choices=[("w", _("Female")), ("m", _("Male"))], blank=True
    )
    tag = models.CharField(_("Tag"), max_length=100, blank=True)
    club = models.CharField(_("Club or school"), max_length=100, blank=True)

    class Meta:
        abstract = True


class RulingTerms(models.Model):
    """The organiser's decision on the cash or the trophy of one place."""

    class Part(models.TextChoices):
        CASH = "cash", _("Cash")
        TROPHY = "trophy", _("Trophy")

    place = models.PositiveSmallIntegerField(validators=between(1, MAX_PLACES))
    part = models.CharField(max_length=6, choices=Part)
    # The winner of a prize for clubs. With no club and no entrant, the prize is withheld.
    club = models.CharField(max_length=100, blank=True)

    class Meta:
        abstract = True


def fault_in(prize: PrizeTerms) -> str:
    """Why these terms could not be honoured, or nothing."""
    cash = [cents for cents, _trophy in prize.places]
    trophies = [bool(trophy) for _cents, trophy in prize.places]
    has_rating_limit = prize.rating_from or prize.rating_under
    if not prize.places:
        return gettext("Give first place an amount or a trophy.")
    if not all(any(place) for place in prize.places):
        return gettext("Fill in the places from the top, with no gaps.")
    if cash != sorted(cash, reverse=True):
        return gettext("A place cannot pay more than the one above it.")
    if trophies != sorted(trophies, reverse=True):
        return gettext("A place with a trophy needs one for each place above it too.")
    if prize.rating_under and (prize.rating_from or 0) >= prize.rating_under:
        return gettext("“Rated from” must be lower than “Rated under”.")
    if prize.age_to and (prize.age_from or 0) > prize.age_to:
        return gettext("“Age from” cannot be higher than “Age up to”.")
    if prize.unrated == PrizeTerms.Unrated.ONLY and has_rating_limit:
        return gettext("A prize for unrated players only can have no rating limit.")
    return ""


def fault_in_list(prizes: Sequence[PrizeTerms]) -> str:
    if len(prizes) > MAX_PRIZES:
        return gettext("A prize list has at most %(most)d categories.") % {"most": MAX_PRIZES}
    if sum(bool(cents) for prize in prizes for cents, _trophy in prize.places) > MAX_CASH_PRIZES:
        sentence = gettext("A prize list has at most %(most)d cash prizes.")
        return sentence % {"most": MAX_CASH_PRIZES}
    return ""
