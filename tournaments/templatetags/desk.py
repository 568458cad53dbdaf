"""Filters for the organiser's desk."""

from django import template

from tournaments.actions.entrants.sign_ups import is_taking_sign_ups
from tournaments.actions.rounds.by_hand import fingerprint, opponents_can_change
from tournaments.actions.rounds.seating import has_manual_changes
from tournaments.display import absences, desk, waiting
from tournaments.display.why import listed
from tournaments.text.names import fold

register = template.Library()
register.filter(fingerprint)
register.filter(fold)
register.filter(has_manual_changes)
register.filter(is_taking_sign_ups)
register.filter(listed)
register.filter(opponents_can_change)
register.filter(absences.absence_note)
register.filter(absences.waiting_absences)
register.filter(desk.count_here)
register.filter(desk.count_playing)
register.filter(desk.count_postponed)
register.filter(desk.count_sign_ups)
register.filter(desk.has_any_result)
register.filter(desk.is_waiting_for_results)
register.filter(desk.not_kept_apart)
register.filter(desk.postponed_before)
register.filter(desk.round_to_go_to)
register.simple_tag(desk.sheet_to_print)
register.filter(waiting.bye_holder)
register.filter(waiting.first_to_meet)
register.filter(waiting.can_seat_more)
register.filter(waiting.latecomers)
register.filter(waiting.left_out)
register.filter(waiting.offer_at)
register.filter(waiting.place_of)
register.filter(waiting.unseated)
