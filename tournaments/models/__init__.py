"""The stored facts. Scores, colours, floats and places are derived, in `tournaments.event`."""

from tournaments.models.absences import AbsenceRequest
from tournaments.models.entrants import Entrant, KeepApart, KeptApart, Player, SignUp
from tournaments.models.held_links import HeldLink
from tournaments.models.prizes import Prize, PrizeRuling
from tournaments.models.rounds import Friendly, Game, Match, Report, Round, Seat
from tournaments.models.stages import Seed, Stage
from tournaments.models.tournament import Change, Link, Tournament, Who

__all__ = [
    "AbsenceRequest",
    "Change",
    "Entrant",
    "Friendly",
    "Game",
    "HeldLink",
    "KeepApart",
    "KeptApart",
    "Link",
    "Match",
    "Player",
    "Prize",
    "PrizeRuling",
    "Report",
    "Round",
    "Seat",
    "Seed",
    "SignUp",
    "Stage",
    "Tournament",
    "Who",
]
