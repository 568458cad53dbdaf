"""For the organiser: players whom a missing detail keeps from a prize."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.event.prize_ages import age_limits
from tournaments.models import Player
from tournaments.models.prize_terms import PrizeTerms
from tournaments.text.phrases import some_of


def missing_details(prizes: Sequence[PrizeTerms], players: Sequence[Player]) -> list[str]:
    """It reads private columns."""
    notes = []
    no_age = [player for player in players if not (player.birth_date or player.age)]
    if no_age and any(map(age_limits, prizes)):
        sentence = _("With no age or birth date, these cannot win a prize for an age: %(names)s.")
        notes.append(sentence % {"names": some_of(no_age)})
    no_sex = [player for player in players if not player.sex]
    if no_sex and any(prize.sex for prize in prizes):
        sentence = _("With no sex given, these cannot win a prize for one sex: %(names)s.")
        notes.append(sentence % {"names": some_of(no_sex)})
    return notes
