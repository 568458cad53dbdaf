"""People's names: tidied for storing, and folded for comparing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from anyascii import anyascii

_JOINERS = "\u200c\u200d"
_JOINER_RUN = re.compile(f"[{_JOINERS}]+")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
SUFFIXES = frozenset({"jr", "sr", "jnr", "snr", "ii", "iii", "iv"})
_PARTICLES = frozenset(
    {"af", "al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du"}
    | {"el", "la", "le", "los", "mac", "st", "te", "ten", "ter", "van", "vd", "von", "zu"}
)


def tidy(text: str) -> str:
    """The text in NFC, without stray spaces and without control or invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = _JOINER_RUN.sub(_needed_joiner, "".join(map(_visible, text)))
        # Normalising a long run of accents takes quadratic time, so do it in pieces.
        pieces = (text[start : start + 1000] for start in range(0, len(text), 1000))
        text = "".join(unicodedata.normalize("NFC", piece) for piece in pieces)
    return " ".join(text.split())


def fold(text: str) -> str:
    """The key for searching, sorting and finding duplicates.

    Latin letters lose their accents. Other scripts are not transliterated, since different
    Chinese or Japanese names would then share a key.
    """
    text = unicodedata.normalize("NFKC", "".join(map(_without_apostrophe, tidy(text))))
    return " ".join("".join(map(_folded, text.casefold())).split())


def given_name_first(name: str) -> str:
    """The name as it is spoken: "Ruiz, Ana" gives "Ana Ruiz"."""
    surname, _, given = name.partition(",")
    if fold(given) in SUFFIXES:
        return tidy(name)
    return tidy(f"{given} {surname}")


def join_names(names: Iterable[object]) -> str:
    """With semicolons if a name has a comma of its own: "Ruiz, Ana; Okafor, Ben"."""
    texts = list(map(str, names))
    return ("; " if any("," in text for text in texts) else ", ").join(texts)


def surname_words(text: str) -> list[str]:
    """The words of a surname without particles and suffixes: "van der Berg Jr" gives ["Berg"]."""
    words = text.split()
    return [word for word in words if fold(word) not in _PARTICLES | SUFFIXES] or words


@lru_cache(maxsize=4096)
def _visible(character: str) -> str:
    if character.isspace() or character in _BLANK_LETTERS:
        return " "
    if unicodedata.category(character) in {"Cc", "Cf", "Cs"} and character not in _JOINERS:
        return ""
    return character


def _needed_joiner(run: re.Match[str]) -> str:
    """Persian, the Indic scripts and emoji are spelled with joiners; Latin and Cyrillic are not."""
    before = run.string[max(run.start() - 1, 0) : run.start()]
    return run[0][0] if before >= "\u0590" else ""


def _without_apostrophe(character: str) -> str:
    return "" if character in "'’‘ʼʻ`´" else character


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    if character in ",." or unicodedata.category(character) == "Pd":
        return " "
    if character in _JOINERS:
        return ""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script == "LATIN":
        return anyascii(character).lower()
    if script == "GREEK" or character == "ё":
        return unicodedata.normalize("NFD", character)[0]
    optional_mark = script in {"COMBINING", "ARABIC", "HEBREW"} and unicodedata.combining(character)
    return "" if optional_mark else character


def is_found(words: Sequence[str], text: str, name: str) -> bool:
    """Whether every folded word is in the folded text. "Ana Ruiz" finds the short name "Ana R."."""
    initials = tuple(filter(None, (fold(word) for word in name.split() if word.endswith("."))))
    missing = [word for word in words if word not in text]
    return len(missing) < len(words) and all(word.startswith(initials) for word in missing)
