"""Reasons for a pair that every Swiss system derives in the same way."""

from pairing.pairs import Reason, Why

_SAME_SCORE = (Reason(Why.SAME_SCORE),)


def score_reasons(higher: int, lower: int, scores: tuple[int, int]) -> tuple[Reason, ...]:
    """Whether the higher-ranked of two pairing numbers met their own score or moved down."""
    return _SAME_SCORE if scores[0] == scores[1] else (Reason(Why.FLOAT, (higher, lower)),)


def obstacle(
    player: int, natural: int, *, met: bool, forbidden: bool, same_colour: bool
) -> tuple[Reason, ...]:
    """The most important rule that kept a player from the natural opponent, if any did."""
    if met:
        return (Reason(Why.REMATCH_AVOIDED, (player, natural)),)
    if forbidden:
        return (Reason(Why.KEPT_APART, (player, natural)),)
    if same_colour:
        return (Reason(Why.COLOUR_CLASH_AVOIDED, (player, natural)),)
    return ()
