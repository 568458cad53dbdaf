"""Values as they are written: ASCII, on one line, and no wider than their columns."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from datetime import date

from pairing.trf.event import parse_date
from pairing.trf.report import DateOrText, TrfError
from pairing.trf.source import decimal

# Latin letters and marks that Unicode does not take apart into ASCII.
_SPELLINGS = str.maketrans(
    dict(zip("ØøŁłĐđÐðıĦħ‘’“”–—⁄", "OoLlDdDdiHh''\"\"--/", strict=True))
    | {"ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Þ": "Th", "þ": "th"}
)


def to_ascii(text: str, width: int | None = None) -> str:
    """Accents are dropped, any break becomes a blank, and other scripts become `?`."""
    letters = unicodedata.normalize("NFKD", text).translate(_SPELLINGS)
    kept = "".join(
        " " if letter.isspace() or unicodedata.category(letter) == "Cc" else letter
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )
    return " ".join(kept.split()).encode("ascii", "replace").decode()[:width].rstrip()


def integer(number: int | None, width: int, what: str) -> str:
    if number is not None and number < 0:
        raise TrfError(f"{what} cannot be negative")
    return _right_aligned(str(number or ""), width, what)


def points(tenths: int, width: int = 4) -> str:
    return _right_aligned(decimal(tenths), width, "a score of")


def numbers(ranks: Iterable[int | None]) -> str:
    return " ".join(integer(rank, 4, "starting rank") if rank else "0000" for rank in ranks)


def day(when: DateOrText, width: int | None = None) -> str:
    if isinstance(when, str):
        when = parse_date(to_ascii(when, width))
    return when.isoformat()[:10].replace("-", "/") if isinstance(when, date) else when


def _right_aligned(text: str, width: int, what: str) -> str:
    if len(text) > width:
        raise TrfError(f"{what} {text} does not fit the {width} columns that TRF has for it")
    return text.rjust(width)
