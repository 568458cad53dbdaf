"""Values as they are written: ASCII, on one line, and no wider than their columns."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from datetime import date

from pairing.trf.causes import Cause
from pairing.trf.event import parse_date
from pairing.trf.report import DateOrText, TrfError
from pairing.trf.source import decimal

# Latin letters and marks that Unicode does not take apart into ASCII.
_SPELLINGS = str.maketrans(
    dict(zip("ØøŁłĐđÐðıĦħ‘’“”–—⁄", "OoLlDdDdiHh''\"\"--/", strict=True))
    | {"ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Þ": "Th", "þ": "th"}
)

STARTING_RANK = Cause("starting rank")
RATING = Cause("rating")
FIDE_ID = Cause("FIDE ID")
RANK = Cause("rank")
TEAM_NUMBER = Cause("team number")
TEAM_STRENGTH = Cause("team strength")


def to_ascii(text: str, width: int | None = None) -> str:
    """Accents are dropped, any break becomes a blank, and other scripts become `?`."""
    letters = unicodedata.normalize("NFKD", text).translate(_SPELLINGS)
    kept = "".join(
        " " if letter.isspace() or unicodedata.category(letter) == "Cc" else letter
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )
    return " ".join(kept.split()).encode("ascii", "replace").decode()[:width].rstrip()


def integer(number: int | None, width: int, what: Cause) -> str:
    if number is not None and number < 0:
        raise TrfError(Cause("%(what)s cannot be negative", what=what))
    text = str(number or "")
    if len(text) > width:
        # Translators: %(what)s is a label such as "rating", and %(text)s its value.
        raise TrfError(
            Cause(
                "%(what)s %(text)s does not fit the %(width)s columns that TRF has for it",
                what=what,
                text=text,
                width=width,
            )
        )
    return text.rjust(width)


def points(tenths: int, width: int = 4) -> str:
    text = decimal(tenths)
    if len(text) > width:
        raise TrfError(
            Cause(
                "a score of %(text)s does not fit the %(width)s columns that TRF has for it",
                text=text,
                width=width,
            )
        )
    return text.rjust(width)


def numbers(ranks: Iterable[int | None]) -> str:
    return " ".join(integer(rank, 4, STARTING_RANK) if rank else "0000" for rank in ranks)


def day(when: DateOrText, width: int | None = None) -> str:
    if isinstance(when, str):
        when = parse_date(to_ascii(when, width))
    return when.isoformat()[:10].replace("-", "/") if isinstance(when, date) else when
