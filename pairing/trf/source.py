"""A file as numbered lines, grouped by record, and the fields in their columns."""

from __future__ import annotations

import codecs
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pairing.scoring import POINT
from pairing.trf.causes import Cause
from pairing.trf.report import Notice, TooLargeError, TrfError, TrfWarning

MAX_ROUNDS = 900  # enough for the longest round robin that the app draws
MAX_CELLS = 300_000
"""Players times rounds. A few short lines could otherwise ask for millions of records."""

_RECORD = re.compile(r"\s*([0-9A-Za-z]{3})(?: |$)")
_RULER = re.compile(r"\s*(#|DDD[ -]SSSS|1234567890|1 +2 +3 +4|$)")
_NUMBER_ACROSS = re.compile(r"[-0-9.][0-9.]")
_INTEGER = re.compile(r"[0-9]{1,11}")
_DECIMAL = re.compile(r"([-+]?)([0-9]{0,5})(?:[.,]([0-9])0*|\.)?")
_INVISIBLE = re.compile(r"\ufeff|\x1b\[[0-9;]{0,20}m")  # byte-order marks, a terminal's colours
# Control characters, and the blanks and breaks of word processors.
_BLANKS = re.compile(r"[^\S\r\n ]|[\x00-\x08\x0e-\x1f\x7f-\x9f]")


class TrfLine(NamedTuple):
    """One line of a file. Columns count from 1 and include both ends, as in the specification."""

    number: int
    text: str

    @property
    def code(self) -> str:
        return self.text[:3].upper()

    @property
    def value(self) -> str:
        return self.text[4:].strip()

    def error(self, cause: str) -> TrfError:
        return TrfError(cause, self.number)

    def columns(self, first: int, last: int) -> str:
        return self.text[first - 1 : last].strip()

    def field(self, first: int, last: int, what: Cause) -> str:
        """The text in these columns. Raises if a number runs over their edge."""
        text, across = self.text, _NUMBER_ACROSS.fullmatch
        if across(text[first - 2 : first]) or across(text[last - 1 : last + 1]):
            # Translators: %(what)s names a field, such as "the rating" or "the points", here and
            # in similar messages. Where a verb would have to agree with it, use a colon.
            raise self.error(
                Cause(
                    "%(what)s must stand in columns %(first)s-%(last)s",
                    what=what,
                    first=first,
                    last=last,
                )
            )
        return text[first - 1 : last].strip()

    def integer(self, word: str, what: str) -> int:
        if not _INTEGER.fullmatch(word):
            raise self.error(
                Cause("%(what)s must be a whole number, not %(text)s", what=what, text=quoted(word))
            )
        return int(word)

    def integer_at(self, first: int, last: int, what: Cause) -> int:
        """Blank columns count as 0, which the format uses for "none"."""
        word = self.field(first, last, what)
        if not word or _INTEGER.fullmatch(word):
            return int(word or 0)
        return self.integer(
            word, Cause("%(what)s (columns %(first)s-%(last)s)", what=what, first=first, last=last)
        )

    def tenths(self, word: str, what: str) -> int:
        match = _DECIMAL.fullmatch(re.sub("^([0-9]*)½$", r"\1.5", word) if "½" in word else word)
        if not match or not (match[2] or match[3]):
            raise self.error(
                Cause(
                    "%(what)s must be a number such as 2.5, not %(text)s",
                    what=what,
                    text=quoted(word),
                )
            )
        value = int(match[2] or 0) * POINT + int(match[3] or 0)
        return -value if match[1] == "-" else value

    def points(self, word: str, what: str) -> int:
        """What one result is worth."""
        value = self.tenths(word, what)
        if not 0 <= value < 100 * POINT:
            raise self.error(Cause("%(what)s must be from 0 to 99.9", what=what))
        return value

    def tenths_at(self, first: int, last: int, what: Cause) -> int | None:
        word = self.field(first, last, what)
        return (
            self.tenths(
                word,
                Cause("%(what)s (columns %(first)s-%(last)s)", what=what, first=first, last=last),
            )
            if word
            else None
        )

    def round_at(self, first: int, last: int) -> int:
        return self.check_round_limit(self.integer_at(first, last, Cause("the round")))

    def check_round_limit(self, rounds: int) -> int:
        if rounds > MAX_ROUNDS:
            cause = Cause(
                "%(rounds)s rounds are more than the %(most)s that can be read",
                rounds=rounds,
                most=MAX_ROUNDS,
            )
            raise TooLargeError(cause, self.number)
        return rounds

    def numbers_from(self, column: int, known: Collection[int]) -> list[int]:
        """The starting ranks that fill the rest of the line; 0 marks an empty place."""
        words = self.text[column - 1 :].replace(",", " ").split()
        if words:
            self.field(column, len(self.text), Cause("the list of starting ranks"))
        return [self.known(self.integer(word, Cause("a starting rank")), known) for word in words]

    def known(self, number: int, known: Collection[int]) -> int:
        if number and number not in known:
            raise self.error(
                Cause(
                    "record %(record)s names number %(number)s, which is not in the file",
                    record=self.code,
                    number=number,
                )
            )
        return number


class TrfSource:
    """The lines of one file by record code, and the warnings so far. `take` removes lines."""

    def __init__(self, data: bytes | str) -> None:
        self.warnings: list[TrfWarning] = []
        self._lines: defaultdict[str, list[TrfLine]] = defaultdict(list)
        text = data if isinstance(data, str) else decode(data)
        text = _BLANKS.sub(" ", _INVISIBLE.sub("", text))
        for number, row in enumerate(re.split(r"\r?\r?\n|\r", text), 1):
            if not _RULER.match(row):
                line = TrfLine(number, row.strip())
                self._lines[line.code if _RECORD.match(row) else ""].append(line)

    def peek(self, *codes: str) -> list[TrfLine]:
        return _in_order(self._lines.get(code, []) for code in codes)

    def take(self, *codes: str) -> list[TrfLine]:
        return _in_order(self._lines.pop(code, []) for code in codes)

    def rest(self) -> list[TrfLine]:
        return self.take(*self._lines)

    def warn(self, notice: Notice, line: TrfLine, cause: str, *players: int) -> None:
        self.warnings.append(TrfWarning(notice, line.number, cause, players))


def check_size(entrants: int, rounds: int) -> None:
    if rounds > MAX_ROUNDS or entrants * rounds > MAX_CELLS:
        raise TooLargeError(
            Cause(
                "%(entrants)s places over %(rounds)s rounds are more than can be read",
                entrants=entrants,
                rounds=rounds,
            )
        )


def quoted(word: str) -> str:
    """A piece of the file, short enough and plain enough for a one-line message."""
    return repr(word[:24])


def decimal(tenths: int) -> str:
    return f"{tenths / POINT:.1f}"


def _in_order(groups: Iterable[list[TrfLine]]) -> list[TrfLine]:
    return sorted((line for group in groups for line in group), key=lambda line: line.number)


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data[1:2] == data[3:4] == b"\0":
        return data.decode("utf-16-le", "replace")
    # Line by line, as a file edited in two programs may hold both encodings.
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
