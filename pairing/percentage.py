"""Games played and the percentage scored in them, and standings that are ranked by it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pairing.history import History
from pairing.places import POINTS, Standing, shared_places
from pairing.scoring import DRAWS, PLAYED, WINS, Outcome

PERCENTAGE = "PCT"
_FINISHED = PLAYED - {Outcome.POSTPONED}


class Played(NamedTuple):
    games: int
    percentage: Fraction | None  # None without a game


def played(history: History, number: int) -> Played:
    """Only games finished over the board count, as 1, ½ and 0 whatever the point system.

    For a team they are its matches.
    """
    outcomes = [
        outcome
        for record in history.by_number[number].records
        for outcome in (record.boards if record.boards and not history.teams else [record.outcome])
        if outcome in _FINISHED
    ]
    halves = sum(2 if outcome in WINS else outcome in DRAWS for outcome in outcomes)
    return Played(len(outcomes), Fraction(50 * halves, len(outcomes)) if outcomes else None)


def by_percentage(
    history: History, by_points: Sequence[Standing], minimum_games: int
) -> list[Standing]:
    """Those with the minimum of games first. Equal percentages stay in the order `by_points`."""
    ranked = [line for line in by_points if line.place]
    keys = []
    for line in ranked:
        games, percentage = played(history, line.player)
        keys.append((games < minimum_games, percentage is None, -(percentage or 0)))
    order = sorted(range(len(ranked)), key=keys.__getitem__)
    places = shared_places([(keys[index], ranked[index].place) for index in order])
    priority = [POINTS, *history.tiebreaks]

    def decider(upper: int, lower: int) -> str | None:
        if keys[upper] != keys[lower]:
            return PERCENTAGE
        between = {line.decided_by for line in ranked[upper:lower]}
        return next((code for code in priority if code in between), None)

    deciders = [*map(decider, order, order[1:]), None]
    return [
        *(
            replace(ranked[index], place=place, decided_by=decided_by)
            for index, place, decided_by in zip(order, places, deciders, strict=False)
        ),
        *by_points[len(ranked) :],
    ]
