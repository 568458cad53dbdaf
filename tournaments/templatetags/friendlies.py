"""Filters for a round's games that do not count."""

from django import template

from tournaments.display.friendlies import friendlies_of, idle_players

register = template.Library()
register.filter(friendlies_of)
register.filter(idle_players)
