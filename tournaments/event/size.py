"""The limit on a schedule, whose games grow with the square of its field."""

from django.utils.translation import gettext as _

from tournaments.event.event import Event
from tournaments.event.phase import Phase
from tournaments.formats import FORMATS
from tournaments.models import Stage
from tournaments.text.localised import grouped

# A hundred players who meet once. All of a schedule can be drawn or taken back in one write.
MAX_SCHEDULED_GAMES = 5_000


def scheduled_games(stage: Stage, entrants: int, boards: int) -> int:
    """In all its cycles and groups. Zero for a format that is paired round by round."""
    system = FORMATS[stage.system]
    return system.plan(stage, entrants).games * boards if system.has_schedule else 0


def games_of(event: Event) -> int:
    phase = event.phases[0]
    if not phase.format.has_schedule:
        return 0
    return scheduled_games(phase.stage, len(phase.seeds), event.tournament.boards)


def games_to_draw(phase: Phase) -> int:
    """What the limit counts at the next draw.

    A schedule that is under way may be older than the limit, and goes on one cycle at a time.
    """
    if not (phase.format.has_schedule and phase.has_more_rounds):
        return 0
    games = games_of(phase.event)
    return games // phase.stage.cycles if phase.published else games


def too_many_games(games: int) -> str:
    """The refusal, or nothing if they are within the limit."""
    if games <= MAX_SCHEDULED_GAMES:
        return ""
    sentence = _(
        "This round robin would have %(games)s games, and the most is %(most)s. "
        "Choose a Swiss, or split the field into groups or sections."
    )
    return sentence % {"games": grouped(games), "most": grouped(MAX_SCHEDULED_GAMES)}
