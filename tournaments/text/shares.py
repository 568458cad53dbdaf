"""The shares of a player's own value that a Keizer club can give for a round without a game."""

from fractions import Fraction

from tournaments.text.figures import figure

# As they are stored, from the least.
SHARES = (
    "0", "1/6", "1/5", "1/4", "3/10", "1/3", "7/20", "2/5",
    "1/2", "3/5", "2/3", "7/10", "3/4", "4/5", "1",
)  # fmt: skip


def share_text(share: Fraction) -> str:
    """Such as ⅔ or 70%."""
    return f"{share * 100}%" if share.denominator % 5 == 0 else figure(share)
