"""What a phone must be told about the draw, and how often it may ask for its own player."""

from tournaments.event import Event
from tournaments.models import Round

_PATIENCE_A_PLAYER = 120  # milliseconds
_SLOWEST_PACE = 8000


def withdrawn_round(event: Event) -> int | None:
    """The round that players have seen, and that has been taken back."""
    number = event.phase.next_number
    row = event.phase.rounds.get(number)
    seen = row is not None and row.version > 0 and row.state != Round.State.PUBLISHED
    to_come = seen and not event.tournament.finished and event.phase.has_more_rounds
    return number if to_come else None


def draw_mark(event: Event) -> str:
    """Differs when anyone may have been given another seat."""
    current = event.current.number if event.current else 0
    versions = sum(sheet.round.version for sheet in event.published)
    return f"{current}.{len(event.published)}.{versions}.{event.tournament.finished:d}"


def patience(event: Event) -> int:
    """How long a player's own figures may trail other people's results, in milliseconds.

    It grows with the field, so that a full hall asks for no more pages a second than a small one.
    """
    return _PATIENCE_A_PLAYER * len(event.players)


def own_page_pace(event: Event) -> int:
    """How often a page that is one player's alone asks for news. A new round cannot wait long."""
    return min(patience(event) // 4, _SLOWEST_PACE)
