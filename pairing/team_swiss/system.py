"""One round of the team system, from the history to the boards."""

from __future__ import annotations

from pairing.by_hand import meeting_breaches
from pairing.fide.dutch import check_ready
from pairing.history import History
from pairing.pairs import Bye, Pair, Pairing, Reason
from pairing.team_swiss.colours import allocate
from pairing.team_swiss.explain import bye_reasons, explained_pairs
from pairing.team_swiss.field import Field
from pairing.team_swiss.search import choose_bye, pair_brackets
from pairing.team_swiss.teams import Team, teams_of


def pair_team_swiss(history: History) -> Pairing:
    """Pair the next round for the teams present, in board order.

    Raises `TooFewPlayersError`, `ResultsMissingError`, or `NoLegalPairingError` when the absolute
    criteria leave no complete pairing (C.04.6 art. 3.3.3).
    """
    check_ready(history)
    field = Field(history)
    bye, others = choose_bye(field)
    brackets = pair_brackets(field, others)
    matches = [match for bracket in brackets for match in explained_pairs(field, bracket)]
    matches.sort(key=_board_order)
    pairs = tuple(allocate(a, b, history.initial_colour, reasons) for a, b, reasons in matches)
    if bye is None:
        return Pairing(pairs)
    return Pairing(pairs, (Bye(field.teams[bye].number, reasons=bye_reasons(field, bye)),))


def pair_by_hand(history: History, first: int, second: int, *, due_colours: bool) -> Pair:
    """An arbiter's match, with the rules that it breaks. No colour breaks one."""
    pair = Pair(first, second)
    if due_colours:
        teams = teams_of(history)
        pair = allocate(teams[first], teams[second], history.initial_colour)
    return Pair(pair.white, pair.black, pair.reasons + meeting_breaches(history, first, second))


def _board_order(match: tuple[Team, Team, tuple[Reason, ...]]) -> tuple[int, int, int]:
    """C.04.2 art. 3.6."""
    top, bottom, _ = match
    return -max(top.score, bottom.score), -top.score - bottom.score, top.number
