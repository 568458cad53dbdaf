"""Chess960 start positions."""

from pairing.seating import lot

_STANDARD_POSITION = 518


def chess960_position(random_seed: int, round_number: int) -> int:
    """A round's start position, by its usual number from 0 to 959. Never that of standard chess."""
    drawn = int(lot(random_seed, f"position {round_number}") * 959)
    return drawn + (drawn >= _STANDARD_POSITION)
