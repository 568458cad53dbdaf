"""Filters and tags that every template has."""

from django import template

from tournaments.figures import figure

register = template.Library()
register.filter(figure)
