"""What holds for an event whichever desk a section is changed from."""

from festivals.actions.boards import avoid_collisions
from festivals.overview import festival_of, lock_sections
from tournaments.actions.write import Write


def keep_limits(write: Write) -> None:
    grows = any(edit["table"] == "player" and edit["before"] is None for edit in write.edits)
    returns = write.event.tournament.deleted_at and not write.tournament.deleted_at
    if (grows or returns) and (festival := festival_of(write.tournament)):
        lock_sections(festival)
        festival.require_consistent()


RULES = [keep_limits, avoid_collisions]
