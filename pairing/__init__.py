"""The rules of chess tournaments, as pure functions over frozen values.

The names in `__all__` and the command line are public. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
    from pairing.team_swiss import pair_team_swiss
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
    "pair_team_swiss",
    "read_trf",
    "standings",
    "write_trf",
]

# Each is imported when first used: a program that runs the command for every round should not wait
# for the systems that it does not use.
_NAMES_BY_MODULE = {
    "berger": ("berger_schedule",),
    "club": ("pair_club_dutch", "pair_monrad"),
    "errors": ("NoLegalPairingError", "PairingError", "ResultsMissingError", "TooFewPlayersError"),
    "fide": ("pair_dutch",),
    "history": ("Forbidden", "History", "Player", "Record"),
    "pairs": ("Bye", "Concession", "Pair", "Pairing"),
    "places": ("Standing", "standings"),
    "scoring": ("Colour", "Outcome", "Scoring"),
    "team_swiss": ("pair_team_swiss",),
    "tiebreaks": ("TiebreakError",),
    "trf": ("TrfError", "read_trf", "write_trf"),
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"pairing.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pairing' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
