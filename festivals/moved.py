"""Players who left one section and are in another. The first keeps them for their games' sake."""

from collections.abc import Sequence

from tournaments.event import Event
from tournaments.text.identity import People


def moved_players(events: Sequence[Event]) -> dict[int, int]:
    """From the old player's id to the new one's."""
    entered = [(c, e) for e in events if not e.tournament.for_teams for c in e.competitors.values()]
    left = [(c.player, event) for c, event in entered if c.has_left]
    if not left:
        return {}
    staying = People(c.player for c, _event in entered if not c.has_left)
    twins = ((player, staying.only_twin(player), event) for player, event in left)
    return {old.pk: new.pk for old, new, event in twins if new and new.pk not in event.players}
