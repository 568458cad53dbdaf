"""Cutting text into rows of cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tournaments.text.encodings import repaired
from tournaments.text.names import tidy
from tournaments.text.spreadsheet import unescape_cell

ALIGNED = "  "  # the separator of columns that are lined up with spaces
_LONGEST_CELL = 400  # over the limit for any stored value, so a cut cell is still refused
_WIDEST_ROW = 1_000
# From the start of the name: after it, "~1650" is an estimate, and "~paid~" a note.
_STRUCK = re.compile(r"^([\W\d_]{0,12}?)(~~?)(?!\d{3})([^~]{2,200})\2")
_RULE = re.compile(r"[-=_+:| ]*")


@dataclass
class Row:
    line: int
    cells: list[str]  # without empty ones at the end
    width: int  # with them
    after_blank: bool = False  # an empty row comes before it
    wrapped: frozenset[int] = frozenset()  # cells whose unclosed quote seems to span rows
    heading: str = ""  # of the heading just above it

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return "\t".join(self.filled)


def filled_rows(text: str, separator: str) -> Iterator[Row]:
    after_blank = False
    for line, raw in _aligned(text) if separator == ALIGNED else _delimited(text, separator):
        cells = [cleaned(cell) if cell else "" for cell in raw[:_WIDEST_ROW]]
        while cells and not cells[-1]:
            cells.pop()
        if _RULE.fullmatch("".join(cells)):
            after_blank = after_blank or not cells
            continue
        wrapped = frozenset(at for at, cell in enumerate(raw) if "\n" in cell and separator in cell)
        yield Row(line, cells, len(raw), after_blank, wrapped)
        after_blank = False


def without_strike(text: str) -> tuple[str, bool]:
    """The text, and whether it was struck through: ~as in chats~, or letter by letter."""
    plain = _STRUCK.sub(r"\1\3", text).replace("\u0336", "").replace("\u0335", "")
    return plain, plain != text


def cleaned(cell: str) -> str:
    return unescape_cell(tidy(repaired(cell.strip(" ")[:_LONGEST_CELL])))


def _delimited(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Unlike the csv module, this keeps a stray quote as text: `"Ace" Ruiz` loses nothing."""
    stop = re.escape(separator)
    pad = "" if separator == " " else " *+"
    cell = re.compile(rf'{pad}"((?:[^"]++|"")*+)"{pad}(?=[{stop}\n])|([^{stop}\n]*)')
    text += "\n"
    at, line = 0, 1
    while at < len(text):
        start, end = at, text.index("\n", at)
        if text.find('"', at, end) < 0:
            cells, at = text[at:end].split(separator), end + 1
        else:
            cells = []
            while not cells or text[at - 1] != "\n":
                found = cell.match(text, at)
                assert found  # the second branch matches anywhere
                cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
                at = found.end() + 1
        yield line, cells
        line += text.count("\n", start, at)


def _aligned(text: str) -> Iterator[tuple[int, list[str]]]:
    """A row with cells missing puts each under the nearest cell of the widest row so far."""
    spans: list[tuple[int, int]] = []
    for line, raw in enumerate(text.split("\n"), 1):
        found = list(re.finditer(r"\S+(?: \S+)*", raw[:_WIDEST_ROW]))
        if len(found) > len(spans):
            spans = [cell.span() for cell in found]
        if len(found) == len(spans):
            yield line, [cell[0] for cell in found]
            continue
        cells = [""] * len(spans)
        for cell in found:
            overlaps = [min(end, cell.end()) - max(start, cell.start()) for start, end in spans]
            nearest = overlaps.index(max(overlaps))
            cells[nearest] += " " + cell[0]
        yield line, cells
