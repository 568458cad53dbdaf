"""What the desk shows of the history, and of players' reports."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from tournaments.changes.wording import signature
from tournaments.display.reports import can_be_reported, claims, reported_rounds

register = template.Library()
register.filter(can_be_reported)
register.filter(claims)
register.filter(reported_rounds)
register.filter(signature)

_RESULT = re.compile(r"[\d½]+–[\d½]+[.,]?")


@register.filter
def unbroken_results(text: object) -> SafeString:
    """A line must not break at the dash of 0–1."""
    return mark_safe(_RESULT.sub(r'<span class="unbroken">\g<0></span>', escape(text)))
