"""Players who left one section and are in another. The first keeps them for their games' sake."""

from collections.abc import Sequence

from pairing.scoring import LEFT_OUT
from tournaments.event import Competitor, Event
from tournaments.models import Player
from tournaments.text.identity import People, same_birth, same_club, same_ids


def moved_players(events: Sequence[Event]) -> dict[int, int]:
    """From the old player's id to the new one's.

    A move leaves no fee to pay on the old record. Someone may also be withdrawn and entered again
    by hand, but two who share only a name and were paired in the same round are two people.
    """
    entered = {
        c.player: (c, e)
        for e in events
        if not e.tournament.for_teams
        for c in e.competitors.values()
    }
    left = [player for player, (competitor, _event) in entered.items() if competitor.has_left]
    if not left:
        return {}
    staying = People(player for player, (c, _event) in entered.items() if not c.has_left)
    gone_home = People(player for player in left if player.paid != Player.Paid.WAIVED)
    moved = {}
    for old in left:
        new = staying.only_twin(old)
        if old.paid == Player.Paid.WAIVED:
            new = new or gone_home.only_twin(old)
        elif new and not _share_details(old, new):
            both = _rounds_paired(*entered[old]) & _rounds_paired(*entered[new])
            new = None if both else new
        if new and new.pk not in entered[old][1].players:
            moved[old.pk] = new.pk
    return moved


def _share_details(one: Player, other: Player) -> bool:
    return any(same(one, other) for same in (same_ids, same_birth, same_club))


def _rounds_paired(competitor: Competitor, event: Event) -> set[int]:
    places = ((sheet.number, sheet.places.get(competitor.id)) for sheet in event.published)
    return {number for number, place in places if place and place.outcome not in LEFT_OUT}
