"""A tournament as it stands at one revision, with all that follows from its rows.

Event > Phase (a stage) > Group (standings) and Sheet (a round) > Table (a match) > Board (a game)
"""

from tournaments.event.cache import load_event
from tournaments.event.competitor import Competitor
from tournaments.event.event import Event
from tournaments.event.group import Group, StandingsLine
from tournaments.event.phase import Phase
from tournaments.event.sheet import Sheet, SittingOut
from tournaments.event.table import Board, Side, Table

__all__ = [
    "Board",
    "Competitor",
    "Event",
    "Group",
    "Phase",
    "Sheet",
    "Side",
    "SittingOut",
    "StandingsLine",
    "Table",
    "load_event",
]
