"""Ratings as people write them."""

import re
import unicodedata

from tournaments.names import fold
from tournaments.playerlist.limits import MAX_RATING

UNRATED_WORDS = (
    "unrated|un-rated|ungraded|not rated|no rating|unr|n/a|ohne|ohne dwz|ohne elo|non classé"
    "|non classe|sans elo|sin elo|sin rating|geen rating"
)
_BLANKS = frozenset(
    fold(word)
    for word in (
        UNRATED_WORDS + "|-|?|??|???|/|_|na|#n/a|none|null|nil|nan|unknown|tbc|tbd|keine|geen|\\n"
    ).split("|")
)
_UNRATED = _BLANKS | {"u", "ur", "u/r", "ug", "nr", "nc", "n c", "new", "no", "x", "beginner"}
_LABEL = r"(?:elo|fide|ecf|uscf|dwz|knsb|rating|rated|rtg|grade)"
_RATING = re.compile(
    rf"(?:{_LABEL}[ :=]{{0,3}})?(?:[~≈+] ?|(?:ca|c|approx|about|est)\.? ?)?"
    r"(?P<whole>\d[,.' ’]\d{3}|\d{1,4})(?:[.,](?P<fraction>\d{1,2}|0+|(?<=\d{3}[.,])\d+))?"
    # Provisional, estimated and national marks; the games behind a US or German rating.
    rf"(?: ?(?:[pefnkac*?]|p\d{{1,2}}|prov\.?|provisional|est\.?|ish|{_LABEL})"
    r"|(?<=\d{3})[/-]\d{1,2}| ?\((?:p|e|prov\.?|provisional|est\.?)\))?",
    re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    """Whether a cell only says that there is nothing to say."""
    return len(text) < 20 and fold(text) in _BLANKS


def read_rating(text: str) -> int | None:
    """The rating, or None for an unrated player. Raises ValueError for anything else."""
    text = unicodedata.normalize("NFKC", text[:40])
    if text[:1] in "([" and text[-1:] in ")]":
        text = text[1:-1].strip()
    if fold(text) in _UNRATED:
        return None
    if re.fullmatch(r"\d[.,]\d{1,9}[eE]\+?0?[23]", text):
        text = f"{float(text.replace(',', '.')):.2f}"
    found = _RATING.fullmatch(text)
    if not found:
        raise ValueError(text)
    rating = int(re.sub(r"\D", "", found["whole"]))
    fraction = float("0." + (found["fraction"] or "0"))
    # 1.65 is what a spreadsheet makes of 1.650, and 4.5 is a score.
    if rating > MAX_RATING or (fraction and rating < 100):
        raise ValueError(text)
    return rating + (fraction >= 0.5) or None


def is_rating(text: str) -> bool:
    """Whether text is a rating even with no heading to say so: a small number is not."""
    try:
        rating = read_rating(text)
    except ValueError:
        return False
    if rating is None:
        return "0" in text or bool(re.fullmatch(rf"[(\[]?({UNRATED_WORDS})[)\]]?", text.lower()))
    return rating >= 100
