"""For the results page that is saved as a file."""

from django import template

from tournaments.display.prize_giving import prizes_of
from tournaments.files.results.page import without_links

register = template.Library()
register.filter(without_links)
register.filter(prizes_of)
