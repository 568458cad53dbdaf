"""The rounds of a knockout with a fresh draw each round: those drawn, and those still to come."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from pairing.history import History
from pairing.knockout.ties import (
    BracketRound,
    Tie,
    bye_for,
    kind_for,
    losing_semi_finalists,
    match_between,
)
from pairing.scoring import Outcome


def unseeded_rounds(history: History, third_place: bool) -> Iterator[BracketRound]:
    advanced: list[int | None] = [player.number for player in history.players]
    ties: list[Tie] = []
    number = 1
    while number <= history.rounds or len(advanced) > 1:
        paired = number <= history.rounds
        if paired:
            ties = list(_drawn(history, number, set(advanced)))
        else:
            ties = _expected(history, advanced, losing_semi_finalists(ties) if third_place else [])
            if not any(tie.seats == 2 for tie in ties):
                return
        size = sum(tie.seats for tie in ties if not tie.third_place)
        yield BracketRound(number, kind_for(size), size, tuple(ties), paired)
        advanced = [tie.winner for tie in ties if tie.feeds_next_round]
        number += 1


def _drawn(history: History, number: int, advanced: Collection[int | None]) -> list[Tie]:
    ties = []
    for player in history.players:
        record = player.records[number - 1]
        if record.opponent is None:
            if record.outcome is Outcome.ALLOCATED_BYE:
                ties.append(bye_for(player.number))
        elif player.number < record.opponent:
            for_third = player.number not in advanced and record.opponent not in advanced
            ties.append(match_between(history, number, player.number, record.opponent, for_third))
    return sorted(ties, key=lambda tie: (tie.third_place, tie.bye))


def _expected(
    history: History, advanced: Sequence[int | None], losers: Sequence[int | None]
) -> list[Tie]:
    present = [player for player in advanced if player not in history.absent]
    if len(present) == 2:
        ties = [Tie((present[0], present[1]))]
    else:
        ties = [Tie()] * (len(present) // 2)
        if len(present) % 2:
            ties.append(bye_for(present[0] if len(present) == 1 else None))
    # A finalist who leaves does not cancel the match for third place.
    if losers and len(advanced) == 2 and history.absent.isdisjoint(losers):
        ties.append(Tie((losers[0], losers[1]), third_place=True))
    return ties
