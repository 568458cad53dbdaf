"""Filters for the arbiter's desk."""

from django import template

from tournaments.actions.entrants.sign_ups import is_taking_sign_ups
from tournaments.actions.rounds.by_hand import fingerprint, opponents_can_change
from tournaments.actions.rounds.seating import has_manual_changes
from tournaments.changes.log import own_last_change
from tournaments.display import desk, waiting
from tournaments.display.why import listed
from tournaments.models import Change
from tournaments.text.names import fold
from tournaments.web.access import Desk

register = template.Library()
register.filter(fingerprint)
register.filter(fold)
register.filter(has_manual_changes)
register.filter(is_taking_sign_ups)
register.filter(listed)
register.filter(opponents_can_change)
register.filter(desk.count_here)
register.filter(desk.count_playing)
register.filter(desk.count_postponed)
register.filter(desk.count_sign_ups)
register.filter(desk.not_kept_apart)
register.filter(desk.postponed_before)
register.filter(desk.round_to_go_to)
register.filter(waiting.bye_holder)
register.filter(waiting.first_to_meet)
register.filter(waiting.is_open)
register.filter(waiting.latecomers)
register.filter(waiting.left_out)
register.filter(waiting.offer_at)
register.filter(waiting.unseated)


@register.filter
def last_tap(at: Desk, kind: str) -> Change | None:
    """This desk's latest change, if it is of that kind."""
    return own_last_change(at.tournament, at.actor.who, kind)
