"""Ratings as people write them."""

import re
import unicodedata

from tournaments.playerlist.limits import MAX_RATING
from tournaments.text.names import fold

_UNRATED_WORDS = (
    "unrated|un-rated|ungraded|not rated|no rating|unr|n/a|ohne|ohne dwz|ohne elo|non classé"
    "|non classe|sans elo|sin elo|sin rating|geen rating"
)
_BLANKS = frozenset(
    fold(word)
    for word in (
        _UNRATED_WORDS + "|-|?|??|???|/|_|na|#n/a|none|null|nil|nan|unknown|tbc|tbd|keine|geen|\\n"
    ).split("|")
)
_UNRATED = _BLANKS | {"u", "ur", "u/r", "ug", "nr", "nc", "n c", "new", "no", "x", "beginner"}
_LOOK_ALIKES = str.maketrans("OoIl", "0011")
RATING_LABEL = r"(?:elo|fide|ecf|uscf|dwz|knsb|rating|rated|rtg|grade)"
_RATING = re.compile(
    rf"(?:{RATING_LABEL}[ :=]{{0,3}})?(?:[~≈+] ?|(?:ca|c|approx|about|est)\.? ?)?"
    r"(?P<whole>\d[,.' ’]\d{3}|\d{1,4})(?:[.,](?P<fraction>\d{1,2}|0+|(?<=\d{3}[.,])\d+))?"
    # Provisional, estimated and national marks; the games behind a US or German rating.
    rf"(?: ?(?:[pefnkac*?]|p\d{{1,2}}|prov\.?|provisional|est\.?|ish|{RATING_LABEL})"
    r"|(?<=\d{3})[/-]\d{1,2}| ?\((?:p|e|prov\.?|provisional|est\.?)\))?",
    re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or holds a placeholder such as "n/a"."""
    return not text or (len(text) < 20 and fold(text) in _BLANKS)


def read_rating(text: str) -> int | None:
    """The rating, or None for an unrated player. Raises ValueError for anything else."""
    text = unicodedata.normalize("NFKC", text[:40])
    if text[:1] in "([" and text[-1:] in ")]":
        text = text[1:-1].strip()
    if fold(text) in _UNRATED:
        return None
    if re.fullmatch(r"\d(?:[.,]\d{1,9})?[eE]\+?0?[23]|0(?:[.,]0+)?[eE]\+?0+", text):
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


def likely_ratings(text: str) -> list[int]:
    """What may be meant by "16O0" or "1200 to 1300"."""
    mended = re.sub(r"\b(?=\w*\d)[\dOoIl]{3,4}\b", lambda n: n[0].translate(_LOOK_ALIKES), text)
    numbers = map(int, re.findall(r"(?<![0-9])[0-9]{3,4}(?![0-9])", mended))
    return [number for number in numbers if 100 <= number <= MAX_RATING][:3]


def looks_like_rating(text: str) -> bool:
    """Whether text is a rating even with no heading to say so: a small number is not."""
    if not re.search(r"\d", text):
        return bool(re.fullmatch(rf"[(\[]?({_UNRATED_WORDS})[)\]]?", text.lower()))
    return is_valid_rating(text) and (read_rating(text) or 100) >= 100


def is_valid_rating(text: str) -> bool:
    """Whether text can stand where a rating is expected."""
    try:
        read_rating(text)
    except ValueError:
        return False
    return True


def look_like_years(texts: list[str]) -> bool:
    """Whether all the numbers are from 2000 to 2029, as juniors' years of birth would be."""
    return len(texts) >= 3 and all(re.fullmatch(r"20[0-2]\d", text) for text in texts)
