"""Dividing a field, in order of rating, into sections."""

QUAD = 4


def quad_sizes(players: int) -> list[int]:
    """Fours. If some are left over, the last section has five to seven."""
    quads, over = divmod(players, QUAD)
    if not over:
        return [QUAD] * quads
    return [*[QUAD] * (quads - 1), QUAD + over] if quads else [over]


def equal_sizes(players: int, sections: int) -> list[int]:
    """They differ by one at most, and the larger come first."""
    return [len(range(first, players, sections)) for first in range(sections)]
