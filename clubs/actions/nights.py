"""A club night."""

from collections.abc import Sequence

from clubs.actions.ties import join
from clubs.models import Club
from containers.write import ContainerActor, writing
from tournaments.actions.entrants.players import Roster
from tournaments.actions.setup.create import create
from tournaments.models import Stage, Tournament
from tournaments.text.phrases import Phrase


def start(
    actor: ContainerActor[Club],
    tournament: Tournament,
    stages: Sequence[Stage],
    rosters: Sequence[Roster],
    *,
    rated: bool = True,
) -> Tournament:
    """Saves the unsaved rows given as a tournament of the club. Nothing is paired yet."""
    with writing(actor, "night") as write:
        tournament.short_names |= write.container.short_names
        create(tournament, stages, rosters)
        join(write, tournament, rated=rated)
        write.undoable = False  # a tournament is deleted instead
        write.summary = Phrase("night-started", name=tournament.name)
    return tournament
