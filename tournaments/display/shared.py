"""Look-ups that many pages share, each computed once for a revision."""

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import TypeVar, cast

from django.utils.translation import get_language

from tournaments.event import Competitor, Event, Group, StandingsLine

Part = TypeVar("Part")
T = TypeVar("T")


def per_revision(derive: Callable[[Part], T]) -> Callable[[Part], T]:
    """Caches the result on its argument, an event or a part of one. It holds no translation."""
    return _cached(derive, lambda: "")


def per_revision_and_language(derive: Callable[[Part], T]) -> Callable[[Part], T]:
    return _cached(derive, get_language)


def _cached(derive: Callable[[Part], T], variant: Callable[[], str]) -> Callable[[Part], T]:
    """Many players' pages ask at once, so a lock lets only one thread compute it."""
    name = f"{derive.__module__}.{derive.__name__}"

    @wraps(derive)
    def cached(part: Part) -> T:
        known, key = vars(part), name + variant()
        with known.setdefault("_deriving", RLock()):
            if key not in known:
                known[key] = derive(part)
        return cast(T, known[key])

    return cached


@per_revision
def line_indexes(group: Group) -> dict[int, int]:
    """Where each entrant's line is in `group.lines`, by entrant id."""
    return {line.competitor.id: index for index, line in enumerate(group.lines)}


@per_revision
def ranked_count(group: Group) -> int:
    return sum(line.place is not None for line in group.lines)


@per_revision
def final_places(event: Event) -> dict[int, StandingsLine]:
    """By entrant id. Without a playoff, each group has its own places."""
    if event.phase.is_playoff:
        return {line.competitor.id: line for line in event.final_lines}
    return {line.competitor.id: line for group in event.phase.groups for line in group.lines}


def line_of(group: Group, competitor: Competitor) -> StandingsLine | None:
    index = line_indexes(group).get(competitor.id)
    return None if index is None else group.lines[index]


def groups_of(event: Event, competitor: Competitor) -> list[Group]:
    """Their group in each stage that they take part in."""
    groups = (phase.group_of(competitor.id) for phase in event.phases if phase.begun)
    return [group for group in groups if group]


def page_of(competitor: Competitor) -> str:
    """Relative to the tournament's address. `reverse` is too slow for long tables."""
    if competitor.boards > 1:
        return f"teams/{competitor.id}/"
    return f"players/{competitor.player.pk}/"


def search_key(competitor: Competitor) -> str:
    """For `data-find`. A phone searches the name that it shows too, so a plain one needs no key."""
    return "" if competitor.name.isascii() else competitor.sort_name
