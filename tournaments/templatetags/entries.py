"""Filters for the timetable, entry fees and sign-up."""

from django import template

from tournaments.actions.entrants.sign_ups import why_closed
from tournaments.display import fees
from tournaments.display.timetable import coming_starts

register = template.Library()
register.filter(coming_starts)
register.filter(why_closed)
register.filter(fees.fee_totals)
register.filter(fees.has_paid)
register.filter(fees.notes_of)
register.filter(fees.owes)
register.filter(fees.takes_fees)
