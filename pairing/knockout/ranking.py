"""The standings of a knockout."""

from __future__ import annotations

from dataclasses import replace

from pairing.history import History
from pairing.knockout.ties import Bracket
from pairing.places import Standing, shared_places, standings


def knockout_standings(
    history: History, bracket: Bracket, *, ended: bool = False
) -> list[Standing]:
    """Players ranked by the round they reached. Tie-breaks settle matches, not places.

    Those still playing have the place that they are sure of. If the event has `ended` before
    its final, they share first place.
    """

    def ranking_key(standing: Standing) -> tuple[int, bool]:
        return bracket.places[standing.player], standing.player not in bracket.still_in

    table = sorted(
        standings(replace(history, tiebreaks=())), key=lambda s: (ranking_key(s), s.player)
    )
    if ended and not bracket.decided:
        places = shared_places(list(map(ranking_key, table)))
    else:
        places = [bracket.places[standing.player] for standing in table]
    return [replace(s, place=p, decided_by=None) for s, p in zip(table, places, strict=True)]
