"""Creating an event."""

from collections.abc import Sequence
from dataclasses import dataclass

from containers.models import ContainerLink
from containers.write import ContainerWrite, creating
from festivals.models import Festival, Section
from tournaments.actions.entrants.players import Roster
from tournaments.actions.setup.create import create as create_tournament
from tournaments.models import Stage, Tournament
from tournaments.text.phrases import Phrase

_LONGEST_NAME = 100


@dataclass(frozen=True)
class NewSection:
    """Rows that are not yet saved."""

    section: Section
    tournament: Tournament
    stages: Sequence[Stage]
    rosters: Sequence[Roster]


def create(festival: Festival, sections: Sequence[NewSection]) -> ContainerLink:
    """Returns the organiser's link."""
    with creating(festival, "create") as (write, link):
        for position, new in enumerate(sections, 1):
            save_section(write, new, position)
        festival.require_consistent()
        write.summary = Phrase("event-created")
    return link


def save_section(write: ContainerWrite[Festival], new: NewSection, position: int) -> None:
    section, tournament = new.section, new.tournament
    tournament.name = full_name(write.container.name, section.name)
    create_tournament(tournament, new.stages, new.rosters)
    section.festival_id, section.tournament_id = write.container.pk, tournament.pk
    section.position = position
    write.create(section)


def full_name(festival: str, section: str) -> str:
    """The name of a section's tournament, which heads its sheets and its rating report."""
    return f"{festival[: _LONGEST_NAME - len(section) - 2]}: {section}"
