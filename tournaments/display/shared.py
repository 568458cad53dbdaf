"""Work that many pages of one revision have in common."""

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import TypeVar, cast

from tournaments.event import Competitor, Event, Group, Line

Part = TypeVar("Part")
T = TypeVar("T")


def once(derive: Callable[[Part], T]) -> Callable[[Part], T]:
    """Keeps the answer on the part of the event asked about, so it lasts for that revision.

    Every player has a page of their own. Under the lock one thread works and the others wait.
    """
    key = f"{derive.__module__}.{derive.__name__}"

    @wraps(derive)
    def kept(part: Part) -> T:
        known = vars(part)
        with known.setdefault("_deriving", RLock()):
            if key not in known:
                known[key] = derive(part)
        return cast(T, known[key])

    return kept


@once
def ranks(group: Group) -> dict[int, int]:
    """Where each entrant's line is in `group.lines`, by entrant id."""
    return {line.competitor.id: index for index, line in enumerate(group.lines)}


@once
def ranked_count(group: Group) -> int:
    return sum(line.place is not None for line in group.lines)


@once
def final_places(event: Event) -> dict[int, Line]:
    """By entrant id. Without a playoff, each group has its own places."""
    if event.phase.is_playoff:
        return {line.competitor.id: line for line in event.final_lines}
    return {line.competitor.id: line for group in event.phase.groups for line in group.lines}


def line_of(group: Group, competitor: Competitor) -> Line | None:
    index = ranks(group).get(competitor.id)
    return None if index is None else group.lines[index]


def groups_of(event: Event, competitor: Competitor) -> list[Group]:
    """Their group in each stage that they take part in."""
    groups = (phase.group_of(competitor.id) for phase in event.phases if phase.begun)
    return [group for group in groups if group]


def page_of(competitor: Competitor) -> str:
    """Below the tournament's address. Long tables would spend most of their time in `reverse`."""
    if competitor.boards > 1:
        return f"teams/{competitor.id}/"
    return f"players/{competitor.player.pk}/"
