"""What an arena's pages say of those who have no game."""

from django.utils.translation import gettext as _

from pairing.arena import pair_arena
from tournaments.event import Competitor, Phase


def between_games(phase: Phase, competitor: Competitor) -> tuple[str, str]:
    """As a note in a list, and as said to the player."""
    if competitor.has_left:
        return _("Left"), _("You have left")
    if not phase.has_more_rounds:
        return _("Finished"), _("The time is up: you have no more games")
    if not competitor.is_here:
        return _("Paused"), _("You are paused. Tell the desk when you want to play")
    return _("Waiting"), _("You are waiting for an opponent")


def can_pair(phase: Phase) -> bool:
    """Among any four, two have not just played each other."""
    return bool(pair_arena(phase.floor.queue[:4], phase.rules.scoring).pairs)
