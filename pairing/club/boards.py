"""From tables to a round: board order, colours and reasons."""

from __future__ import annotations

from pairing.club.explain import Explainer
from pairing.club.graph import Table
from pairing.club.systems import System
from pairing.colours import allocate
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
        numbers = field.players[high].number, field.players[low].number
        prefs = system.preferences[high], system.preferences[low]
        pairs.append(allocate(*numbers, prefs, by_lot, explainer.game(high, low)))
        by_lot = by_lot.other  # first colours alternate down the boards
    bye = explainer.bye()
    return Pairing(tuple(pairs), (bye,) if bye else ())
