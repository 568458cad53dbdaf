"""For the preview of a player list."""

from django import template

from tournaments.actions.entrants.list_import import already_in, similar_names
from tournaments.playerlist import ListedPlayer

register = template.Library()
register.filter(already_in)
register.filter(similar_names)


@register.filter
def details(entry: ListedPlayer) -> str:
    """All that was read of a player besides the name and the rating."""
    texts = (entry.team, entry.club, entry.title, entry.federation, entry.fide_id)
    sex = {"w": "♀", "m": "♂"}.get(entry.sex)
    return " · ".join(filter(None, (*texts, sex, entry.birth_date, entry.tag)))
