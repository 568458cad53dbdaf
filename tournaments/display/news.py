"""What a phone must be told about new pairings, and how often it may poll its player's page."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.event import Event
from tournaments.models import Round

_DELAY_PER_PLAYER = 120  # milliseconds
_LONGEST_POLL_INTERVAL = 8000
_LONG_TABLE = 60
_ROW_STEP = 15  # as in static/live.js


def withdrawn_round(event: Event) -> int | None:
    """The round that players have seen, and that has been taken back."""
    number = event.phase.next_number
    row = event.phase.rounds.get(number)
    seen = row is not None and row.version > 0 and row.state != Round.State.PUBLISHED
    to_come = seen and not event.tournament.finished and event.phase.has_more_rounds
    return number if to_come else None


def state_in_words(event: Event, *, is_section: bool = False) -> str:
    if event.tournament.finished:
        return pgettext("section", "Finished") if is_section else _("Finished")
    if number := withdrawn_round(event):
        return _("Round %(number)d is being paired again") % {"number": number}
    if event.current is None:
        return pgettext("section", "Not started") if is_section else _("Not started")
    if event.current.unfinished:
        return _("%(round)s: pairings are out") % {"round": event.current.title}
    return _("%(round)s: every result is in") % {"round": event.current.title}


def playing_tables(event: Event) -> str:
    """The numbers of the tables without a result, for static/follow.js."""
    tables = event.current.unfinished if event.current else []
    return " ".join(str(table.number) for table in tables)


def pairings_version(event: Event) -> str:
    """Changes whenever anyone may have been given another seat."""
    return f"{event.phase.flow.seating_version(event)}.{event.tournament.finished:d}"


def roster_version(event: Event) -> str:
    """Changes when a player is added or removed."""
    return f"{len(event.players)}.{max(event.players, default=0)}"


def max_delay(event: Event) -> int:
    """How long a player's own figures may lag behind others' results, in milliseconds.

    It grows with the field, so that a full hall asks for no more pages a second than a small one.
    """
    return delay_for(len(event.players))


def delay_for(players: int) -> int:
    return _DELAY_PER_PLAYER * players


def player_poll_interval(event: Event) -> int:
    """Milliseconds between polls of a player's own page. Capped, so a new round shows soon."""
    return min(max_delay(event) // 4, _LONGEST_POLL_INTERVAL)


def long_table_rows(event: Event) -> int:
    """The length of the standings, if they are too long to send whole after every result."""
    groups = event.phases[0].groups
    count = len(groups[0].lines) if len(groups) == 1 else 0
    return count if count > _LONG_TABLE else 0


def rows_in_view(event: Event, first: str) -> range | None:
    """The part of a long table that a poll asks for by its first row. None is the whole."""
    starts = {str(start): start for start in range(0, long_table_rows(event), _ROW_STEP)}
    return range(starts[first], starts[first] + 2 * _ROW_STEP) if first in starts else None
