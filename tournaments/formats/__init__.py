"""The table of formats. docs/architecture.md says how to add one."""

from tournaments.formats.arena import Arena
from tournaments.formats.base import Format, Leeway, Sample
from tournaments.formats.double_swiss import DOUBLE_DUTCH, DOUBLE_MONRAD
from tournaments.formats.keizer import Keizer
from tournaments.formats.knockout import RandomKnockout, SeededKnockout
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import ClubDutch, FideDutch, Monrad
from tournaments.formats.team_swiss import FideTeamSwiss

__all__ = ["DEFAULT", "FORMATS", "PLAYOFF", "RATED", "Format", "Leeway", "Sample", "or_default"]

# The keys are stored with every stage and written in JSON files, so they never change.
FORMATS: dict[str, Format] = {
    "club-dutch": ClubDutch(),
    "monrad": Monrad(),
    "dutch": FideDutch(),
    "team-swiss": FideTeamSwiss(),
    "double-swiss": DOUBLE_DUTCH,
    "double-monrad": DOUBLE_MONRAD,
    "round-robin": RoundRobin(),
    "knockout": SeededKnockout(),
    "random-knockout": RandomKnockout(),
    "keizer": Keizer(),
    "arena": Arena(),
}
DEFAULT = "club-dutch"  # it can carry on any event
RATED = "dutch"  # for a rating report that names a system we do not have
PLAYOFF = "knockout"


def or_default(key: str, *, teams: bool) -> str:
    """That format, or the default one if there are teams and it cannot pair them."""
    return DEFAULT if teams and not FORMATS[key].allows_teams else key
