"""For the results page that is saved as a file."""

from django import template

from tournaments.files.results.page import without_links

register = template.Library()
register.filter(without_links)
