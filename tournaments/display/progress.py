"""A player's place after each round, drawn as a small chart."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from tournaments.display.shared import per_revision
from tournaments.event import Competitor, Group
from tournaments.event.name_caches import name_cache

_MOST_POINTS = 14
_WIDTH, _SIDE, _TOP, _DEPTH = 320, 18, 24, 72  # as in the chart's viewBox

_Places = Mapping[int, int | None]


@dataclass(frozen=True)
class Point:
    round: int
    place: int
    x: int
    y: int


def place_chart(group: Group, competitor: Competitor) -> list[Point]:
    """Empty until there are two rounds to compare."""
    found = ((number, places.get(competitor.id)) for number, places in _places_by_round(group))
    known = [(number, place) for number, place in found if place]
    if len(known) < 2:
        return []
    best, worst = min(place for _, place in known), max(place for _, place in known)
    step = (_WIDTH - 2 * _SIDE) / (len(known) - 1)
    # At least four places deep, so that slipping by one is not drawn as a fall.
    depth = max(worst - best, 4)
    return [
        Point(number, place, round(_SIDE + index * step), _TOP + _DEPTH * (place - best) // depth)
        for index, (number, place) in enumerate(known)
    ]


@per_revision
def _places_by_round(group: Group) -> list[tuple[int, _Places]]:
    if not group.phase.format.has_rounds:
        return []
    begun = [index for index, sheet in enumerate(group.sheets, 1) if sheet.has_results]
    if not begun or not group.phase.format.shows_points:
        return []
    last, step = begun[-1], ceil(begun[-1] / _MOST_POINTS)
    places = [(rounds, _places_after(group, rounds)) for rounds in range(step, last, step)]
    places.append((last, {line.competitor.id: line.place for line in group.lines}))
    return [(group.sheets[rounds - 1].number, found) for rounds, found in places]


@name_cache(256)
def _cached_places(slug: str, stage: int, group: int, rounds: int) -> list[tuple[object, _Places]]:
    return [(None, {})]


def _places_after(group: Group, rounds: int) -> _Places:
    """Cached across revisions: a result does not change the places after earlier rounds."""
    stage = group.phase.stage
    people = [(c.id, c.entrant.house, c.has_left) for c in group.competitors.values()]
    basis = (group.played_history.after(rounds), people, stage.drop_early_leavers)
    slot = _cached_places(group.event.slug, stage.pk, group.number, rounds)
    known, places = slot[0]
    if known != basis:
        places = {line.competitor.id: line.place for line in group.lines_after(rounds)}
        slot[0] = (basis, places)
    return places
