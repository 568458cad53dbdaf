"""The rules of chess tournaments, as pure functions over frozen values.

The names in `__all__` and the command line are public. Every submodule is private.
"""

from pairing.berger import berger_schedule
from pairing.club import pair_club_dutch, pair_monrad
from pairing.errors import (
    NoLegalPairingError,
    PairingError,
    ResultsMissingError,
    TooFewPlayersError,
)
from pairing.fide import pair_dutch
from pairing.history import Forbidden, History, Player, Record
from pairing.pairs import Bye, Concession, Pair, Pairing
from pairing.places import Standing, standings
from pairing.scoring import Colour, Outcome, Scoring
from pairing.tiebreaks import TiebreakError
from pairing.trf import TrfError, read_trf, write_trf

__all__ = [
    "Bye",
    "Colour",
    "Concession",
    "Forbidden",
    "History",
    "NoLegalPairingError",
    "Outcome",
    "Pair",
    "Pairing",
    "PairingError",
    "Player",
    "Record",
    "ResultsMissingError",
    "Scoring",
    "Standing",
    "TiebreakError",
    "TooFewPlayersError",
    "TrfError",
    "berger_schedule",
    "pair_club_dutch",
    "pair_dutch",
    "pair_monrad",
    "read_trf",
    "standings",
    "write_trf",
]
