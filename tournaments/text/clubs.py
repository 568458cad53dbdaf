"""The names of clubs and schools, which every parent and captain spells in their own way."""

from tournaments.text.names import fold

_SAME_WORDS = {"saint": "st", "sankt": "st", "sint": "st", "sainte": "ste", "and": "&"}


def club_key(name: str) -> str:
    """Equal for "St Mary's", "St. Mary’s" and "Saint Marys". Empty for no club."""
    return "".join(_SAME_WORDS.get(word, word) for word in fold(name).split())
