"""Chess960 start positions."""

from itertools import combinations

from pairing.seating import lot

_STANDARD_POSITION = 518
_KNIGHTS = list(combinations(range(5), 2))


def chess960_position(random_seed: int, round_number: int) -> int:
    """A round's start position, by its usual number from 0 to 959. Never that of standard chess."""
    drawn = int(lot(random_seed, f"position {round_number}") * 959)
    return drawn + (drawn >= _STANDARD_POSITION)


def chess960_back_rank(number: int) -> str:
    """White's pieces from the a-file, by Scharnagl's numbering: 518 is "RNBQKBNR"."""
    number, light = divmod(number, 4)
    number, dark = divmod(number, 4)
    knights, queen = divmod(number, 6)
    rank = list("RKR")
    for square in _KNIGHTS[knights]:
        rank.insert(square, "N")
    rank.insert(queen, "Q")
    for square in sorted((2 * dark, 2 * light + 1)):
        rank.insert(square, "B")
    return "".join(rank)
