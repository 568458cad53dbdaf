"""From tables to a round: board order, colours and reasons."""

from __future__ import annotations

from dataclasses import replace

from pairing.club.colours import seat
from pairing.club.explain import Explainer
from pairing.club.graph import Table
from pairing.club.systems import System
from pairing.pairs import Pairing


def boards(system: System, natural: list[Table], tables: list[Table]) -> Pairing:
    field = system.field
    explainer = Explainer(system, natural, tables)

    def board_order(game: Table) -> tuple[int, ...]:  # C.04.2 art. 3.6
        high, low = game
        return -field.scores[high], -field.scores[low], high

    pairs = []
    by_lot = field.history.initial_colour
    for high, low in sorted(field.games(tables), key=board_order):
        pair = seat(field.players[high], field.players[low], by_lot)
        pairs.append(replace(pair, reasons=explainer.game(high, low) + pair.reasons))
        by_lot = by_lot.other
    bye = explainer.bye()
    return Pairing(tuple(pairs), (bye,) if bye else ())
