"""Which entrants of an event's sections are one person or team."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from festivals.models import Move
from tournaments.event import Competitor, Event
from tournaments.text.identity import People, same_birth, same_club, same_ids


def records(moves: Iterable[Move], events: Sequence[Event]) -> list[list[Competitor]]:
    """For each who moved, their records that are still in the event, the latest first."""
    ids: dict[int, list[int]] = defaultdict(list)
    for move in sorted(moves, key=lambda move: -move.pk):
        ids[move.new].append(move.old)
    entered = {pk: c for event in events for pk, c in event.competitors.items()} if ids else {}
    found = ([entered[pk] for pk in (new, *old) if pk in entered] for new, old in ids.items())
    return [own for own in found if len(own) > 1]


def entered_again(
    events: Sequence[Event], known: Iterable[Sequence[Competitor]]
) -> list[list[Competitor]]:
    """As `records`, for those withdrawn at one section's desk and typed in at another's.

    No move is stored then, so it takes more than a name: an ID, a date of birth or a club.
    """
    moved = {each.id for own in known for each in own}
    entered = {
        c.player: (c, event)
        for event in events
        if not event.tournament.for_teams
        for c in event.competitors.values()
        if c.id not in moved
    }
    left = [player for player, (c, _event) in entered.items() if c.has_left]
    staying = People(player for player, (c, _event) in entered.items() if left and not c.has_left)
    found: dict[int, list[Competitor]] = {}
    for old in left:
        new = staying.only_twin(old)
        is_same = new and any(same(old, new) for same in (same_ids, same_birth, same_club))
        if new and is_same and entered[new][1] is not entered[old][1]:
            found.setdefault(new.pk, [entered[new][0]]).append(entered[old][0])
    return list(found.values())


def moved_players(everyone: Iterable[Sequence[Competitor]]) -> Mapping[int, int]:
    """From the id of each player in a record that was left, to their id in the present one.

    That is the latest, unless a section's own desk has brought an earlier one back instead.
    """
    moved: dict[int, int] = {}
    for own in everyone:
        now = next((each for each in own if not each.has_left), own[0])
        by_name = {player.name: player for player in now.players}
        for old in (each for each in own if each.has_left and each is not now):
            moved |= {p.pk: by_name.get(p.name, now.player).pk for p in old.players}
    return moved
