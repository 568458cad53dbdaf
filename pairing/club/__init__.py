"""The club Swiss systems, Dutch and Monrad. Both look ahead to keep later rounds pairable."""

from __future__ import annotations

from pairing.club.boards import boards
from pairing.club.field import Field
from pairing.club.graph import Graph, intersection
from pairing.club.look_ahead import look_ahead
from pairing.club.systems import Dutch, Monrad, System
from pairing.errors import NoLegalPairingError, ResultsMissingError, TooFewPlayersError
from pairing.history import History
from pairing.pairs import Concession, Pairing
from pairing.scoring import Outcome

__all__ = ["pair_club_dutch", "pair_monrad"]


def pair_club_dutch(history: History, concession: Concession = Concession.NONE) -> Pairing:
    """The next round: in each score group the top half meets the bottom half."""
    return _pair(Dutch, history, concession)


def pair_monrad(history: History, concession: Concession = Concession.NONE) -> Pairing:
    """The next round: down the list by score, then seed."""
    return _pair(Monrad, history, concession)


def _pair(kind: type[System], history: History, concession: Concession) -> Pairing:
    needed = _needed_concession(history, concession)
    ranked = sorted(history.present, key=history.score, reverse=True)  # stable: seeds stay in order
    system = kind(Field(history, ranked))
    natural = system.natural(_constraints(system.field, needed))
    return boards(system, natural, look_ahead(system, natural))


def _needed_concession(history: History, granted: Concession) -> Concession:
    """The concession that the round needs. Raises if that is more than the one granted."""
    if len(history.present) < 2:
        raise TooFewPlayersError
    for index, records in enumerate(zip(*(p.records for p in history.players), strict=True)):
        if Outcome.PENDING in [record.outcome for record in records]:
            raise ResultsMissingError(index + 1)
    needed = Field(history, history.present).concession_needed()
    if needed not in (Concession.NONE, granted) and granted is not Concession.REMATCH:
        raise NoLegalPairingError(needed)
    return needed


def _constraints(field: Field, needed: Concession) -> list[Graph]:
    """The constraints on the round, most important first. The last is the first to be broken."""
    kept_apart = intersection(field.legal, field.not_forbidden)
    if needed is Concession.NONE:
        return [field.legal, kept_apart]
    return [field.no_rematch, field.legal, *field.rematch_limits(), field.not_forbidden]
