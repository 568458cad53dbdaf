"""The Baku acceleration method (C.04.7)."""

from dataclasses import replace

from pairing.history import History
from pairing.scoring import Scoring


def supports_baku(scoring: Scoring) -> bool:
    """Art. 1.1: a win must be worth two draws, and a loss nothing."""
    return scoring.win == 2 * scoring.draw and scoring.loss == 0


def baku_group_size(players: int) -> int:
    """Art. 1.2: group A is the top half of those paired in round 1, made up to an even number."""
    return min(players, 2 * -(-players // 4))


def baku_points(
    number: int, last_of_group_a: int, total_rounds: int, scoring: Scoring
) -> tuple[int, ...]:
    """Art. 1.4: the virtual points of a pairing number, from round 1 until they end.

    `last_of_group_a` is the current pairing number of the player who was last in group A before
    round 1, so a late entry ranked above that player joins the group (art. 1.3).
    """
    if not supports_baku(scoring):
        raise ValueError("Baku acceleration needs a win worth two draws and a loss worth nothing")
    if number > last_of_group_a:
        return ()
    accelerated = (total_rounds + 1) // 2
    return (scoring.win,) * ((accelerated + 1) // 2) + (scoring.draw,) * (accelerated // 2)


def with_baku(history: History) -> History:
    """Accelerate a tournament, taking group A from those who are or were paired in round 1."""
    starters = history.after(0).present
    last = starters[baku_group_size(len(starters)) - 1].number if starters else 0
    rounds, scoring = history.total_rounds, history.scoring
    players = tuple(
        replace(player, virtual_points=baku_points(player.number, last, rounds, scoring))
        for player in history.players
    )
    return replace(history, players=players)
