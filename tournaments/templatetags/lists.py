"""For the preview of a player list."""

from django import template
from django.utils.translation import gettext as _

from tournaments.actions.entrants.list_plan import already_in, similar_names
from tournaments.models import Player
from tournaments.playerlist import ListedPlayer

register = template.Library()
register.filter(already_in)
register.filter(similar_names)


@register.filter
def details(entry: ListedPlayer) -> str:
    """All that was read of a player besides the name and the rating."""
    texts = (entry.team, entry.club, entry.title, entry.federation, entry.fide_id)
    sex = {"w": "♀", "m": "♂"}.get(entry.sex)
    age = (
        _("age %(age)s") % {"age": entry.age} if entry.age.isdecimal() else entry.age and _("adult")
    )
    section = entry.section if entry.section != entry.tag else ""
    paid = entry.paid and str(Player.Paid(entry.paid).label)
    more = (age, entry.tag, section, entry.national_id, paid, entry.note)
    return " · ".join(filter(None, (*texts, sex, entry.birth_date, *more)))
