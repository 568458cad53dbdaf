"""Creating a tournament."""

from collections.abc import Sequence

from pairing.scoring import Colour
from pairing.seating import lot
from tournaments.actions.entrants.players import Roster, enter
from tournaments.actions.write import Write, founding
from tournaments.formats import FORMATS, Format
from tournaments.models import Link, Stage, Tournament
from tournaments.text.phrases import Phrase


def create(tournament: Tournament, stages: Sequence[Stage], rosters: Sequence[Roster]) -> Link:
    """Saves the unsaved rows given, and returns the organiser's link."""
    with founding(tournament, "create") as (write, link):
        for number, stage in enumerate(stages, 1):
            add_stage(write, stage, number)
        enter(write, rosters)
        write.summary = Phrase("created")
    return link


def add_stage(write: Write, stage: Stage, number: int) -> None:
    system = FORMATS[stage.system]
    stage.initial_colour = initial_colour(stage, system)
    stage.tournament_id, stage.number = write.tournament.pk, number
    stage.tiebreaks = stage.tiebreaks or system.default_tiebreaks(write.tournament)
    write.create(stage)


def initial_colour(stage: Stage, system: Format) -> str:
    """The top seed's in round 1: White, but by lot under FIDE's rules (C.04.3 art. 5.1)."""
    black = system.fide_rules and lot(stage.random_seed, "initial colour") < 0.5
    return Colour.BLACK.value if black else Colour.WHITE.value
