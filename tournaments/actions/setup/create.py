"""Creating a tournament."""

from collections.abc import Sequence

from tournaments.actions.entrants.players import Roster, enter
from tournaments.actions.write import Write, creating
from tournaments.formats import FORMATS
from tournaments.models import Link, Stage, Tournament
from tournaments.text.phrases import Phrase


def create(tournament: Tournament, stages: Sequence[Stage], rosters: Sequence[Roster]) -> Link:
    """Saves the unsaved rows given, and returns the organiser's link."""
    with creating(tournament, "create") as (write, link):
        for number, stage in enumerate(stages, 1):
            add_stage(write, stage, number)
        enter(write, rosters)
        write.summary = Phrase("created")
    return link


def add_stage(write: Write, stage: Stage, number: int) -> None:
    system = FORMATS[stage.system]
    stage.initial_colour = system.initial_colour(stage).value
    stage.tournament_id, stage.number = write.tournament.pk, number
    stage.tiebreaks = stage.tiebreaks or system.default_tiebreaks(write.tournament)
    write.create(stage)
