"""The letters of the pieces. R is a rook in English and a king in French and Spanish."""

from django.utils.translation import pgettext


def piece_letters(pieces: str) -> list[str]:
    """From the English letters, which PGN keeps."""
    letters = {
        "K": pgettext("the king in a scoresheet", "K"),
        "Q": pgettext("the queen in a scoresheet", "Q"),
        "R": pgettext("a rook in a scoresheet", "R"),
        "B": pgettext("a bishop in a scoresheet", "B"),
        "N": pgettext("a knight in a scoresheet", "N"),
    }
    return [letters[piece] for piece in pieces]
