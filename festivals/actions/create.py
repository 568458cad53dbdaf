"""Creating an event: from a list, from a file, or from an earlier one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from containers.models import ContainerLink
from containers.write import ContainerWrite, creating
from festivals.actions.boards import boards_for, lay_out
from festivals.files import ImportedEvent
from festivals.models import Festival, FestivalPrize, Move, Section
from festivals.overview import Overview
from tournaments.actions.entrants.players import Roster
from tournaments.actions.setup.create import create as create_tournament
from tournaments.actions.setup.imports import import_tournament
from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.actions.write import values_of
from tournaments.models import Stage, Tournament
from tournaments.text.phrases import Phrase

_LONGEST_NAME = 100
# Columns that apply to one event only. Every other column is copied for the next.
_NOT_COPIED = {
    *("slug", "revision", "epoch", "created_at", "deleted_at", "announcement", "timer_ends_at")
}


@dataclass(frozen=True)
class NewSection:
    """Rows that are not yet saved."""

    section: Section
    tournament: Tournament
    stages: Sequence[Stage]
    rosters: Sequence[Roster]


def create(festival: Festival, sections: Sequence[NewSection]) -> ContainerLink:
    """Returns the organiser's link. The boards run on from the first section's first."""
    with creating(festival, "create") as (write, link):
        board = 1
        for position, new in enumerate(sections, 1):
            section, tournament = new.section, new.tournament
            tournament.name = full_name(festival.name, section.name)
            if position > 1:
                tournament.first_board = section.first_board_given = board
            board = tournament.first_board + boards_for(len(new.rosters))
            create_tournament(tournament, new.stages, new.rosters)
            _save(write, section, tournament, position)
        festival.require_consistent()
        write.summary = Phrase("event-created")
    return link


def import_event(imported: ImportedEvent) -> ContainerLink:
    with creating(imported.festival, "import") as (write, link):
        for position, (section, rows) in enumerate(imported.sections, 1):
            if rows.tournament.pk is None:  # a club's file has saved it already
                import_tournament(rows)
            _save(write, section, rows.tournament, position)
        for prize in imported.prizes:
            prize.festival_id = write.container.pk
            write.create(prize)
        for ruling, prize, winner in imported.rulings:
            ruling.prize_id, ruling.entrant = prize.pk, winner.pk if winner else None
            write.create(ruling)
        for own in imported.moves:
            for old in reversed(own[1:]):
                write.create(Move(festival_id=write.container.pk, old=old.pk, new=own[0].pk))
        imported.festival.require_consistent()
        write.summary = Phrase("event-imported")
    return link


def create_next(
    earlier: Overview, name: str, day: date | None, *, with_players: bool
) -> ContainerLink:
    """The same sections and settings. An event of several days keeps its length."""
    old = earlier.festival
    last = None
    if day and old.starts_on and old.ends_on:
        last = day + min(old.ends_on - old.starts_on, date.max - day)
    dates: Mapping[str, Any] = {"starts_on": day, "ends_on": last}
    kept = {column: value for column, value in values_of(old).items() if column not in _NOT_COPIED}
    with creating(Festival(**{**kept, **dates, "name": name}), "create") as (write, link):
        for position, part in enumerate(earlier.parts, 1):
            entrants = [c.id for c in part.entrants if with_players]
            days = days_of(part.tournament, old, write.container)
            details = {**days, "name": full_name(name, part.name)}
            tournament = create_from_earlier(part.event, details, {}, entrants).tournament
            _save(write, Section(**values_of(part.section)), tournament, position)
        for prize in old.prizes.order_by("pk"):
            write.create(FestivalPrize(**values_of(prize) | {"festival_id": write.container.pk}))
        lay_out(write)
        write.summary = Phrase("event-created")
    return link


def _save(
    write: ContainerWrite[Festival], section: Section, tournament: Tournament, position: int
) -> None:
    section.festival_id, section.tournament_id = write.container.pk, tournament.pk
    section.position = position
    write.create(section)


def days_of(section: Tournament, was: Festival, now: Festival) -> dict[str, date | None]:
    """The event's new dates. A section with days of its own moves by as many days as the event."""
    first, last = section.starts_on, section.ends_on
    shared = (first, last or first) == (was.starts_on, was.ends_on or was.starts_on)
    if shared or not (first and was.starts_on and now.starts_on):
        return {"starts_on": now.starts_on, "ends_on": now.ends_on}
    later = max(min(now.starts_on - was.starts_on, date.max - (last or first)), date.min - first)
    return {"starts_on": first + later, "ends_on": last + later if last else None}


def full_name(festival: str, section: str) -> str:
    """The name of a section's tournament, which heads its sheets and its rating report."""
    return f"{festival[: _LONGEST_NAME - len(section) - 2]}: {section}"
