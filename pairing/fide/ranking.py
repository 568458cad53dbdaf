"""The initial order, which gives the pairing numbers (C.04.2 art. 2.2)."""

import unicodedata

_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


def ranking_key(rating: int | None, title: str, name: str) -> tuple[int, int, str, str]:
    """Sort by rating, highest first; then by title; then by name, ignoring case and accents."""
    title = title.strip().upper()
    letters = unicodedata.normalize("NFKD", name.casefold())
    return (
        -(rating or 0),
        _TITLES.index(title) if title in _TITLES else len(_TITLES),
        "".join(letter for letter in letters if not unicodedata.combining(letter)),
        name,
    )
