"""The cap on entries in all sections together."""

from django.db import connection
from django.utils.translation import gettext as _

from festivals.overview import Overview, festival_of, load_overview, lock_sections
from tournaments.actions.entrants.sign_ups import places_taken
from tournaments.event import Event


def is_full(overview: Overview) -> bool:
    """A section that has finished has left its seats to the others."""
    most = overview.festival.most_entries_in_all
    events = (part.event for part in overview.parts if not part.tournament.finished)
    return most is not None and sum(map(places_taken, events)) >= most


def why_closed(overview: Overview) -> str:
    return _("Every place is taken.") if is_full(overview) else ""


def why_section_is_closed(event: Event) -> str:
    festival = festival_of(event.tournament)
    if festival is None or festival.most_entries_in_all is None:
        return ""
    if connection.in_atomic_block:  # a sign-up is being saved
        lock_sections(festival)
    return why_closed(load_overview(festival))
