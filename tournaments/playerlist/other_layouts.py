"""Tables whose rows are not one to a line."""

import re
from collections import Counter

from tournaments.playerlist.headings import NAME_ROLES, exact_role, heading_role
from tournaments.playerlist.limits import MAX_COLUMNS
from tournaments.playerlist.reading import check_size
from tournaments.playerlist.rows import Row, cleaned

_PAIR = re.compile(r"\s*([^\W\d][^=:,;\t]{0,30})[=:](.*)")
_TITLE = re.compile(r"[A-Z\d]{1,3}|")


def keyed_rows(text: str) -> list[Row] | None:
    """The header and rows of records written as `Name = Ana`, `Rating = 1650`, a key a line."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    pairs = [(n, cleaned(m[1]), m[2]) for n, line in lines if (m := _PAIR.match(line))]
    keys = Counter(key for _number, key, _value in pairs)
    known = {role for key in list(keys)[:MAX_COLUMNS] if (role := heading_role(key))}
    if len(pairs) * 3 < len(lines) * 2 or len(keys) > MAX_COLUMNS or len(known) < 2:
        return None
    most = max(keys.values())
    # Each record has one name. "Team: Lions" above several "Player: Ana" is a roster.
    named = [key for key in keys if exact_role(key) in NAME_ROLES and keys[key] == most]
    first = next(key for key in keys if keys[key] == most)
    others = [count for key, count in keys.items() if key not in named and heading_role(key)]
    if not named or (most not in others and heading_role(next(iter(keys))) not in NAME_ROLES):
        return None
    headings = list(keys)
    rows = [Row(pairs[0][0], headings, len(headings))]
    for number, key, value in pairs:
        if key == first:
            rows.append(Row(number, [""] * len(headings), len(headings)))
            check_size(len(rows) - 1)
        if len(rows) > 1:
            rows[-1].cells[headings.index(key)] = cleaned(value)
    return [row for row in rows if row.filled]


def rejoined_rows(header: Row, rows: list[Row]) -> list[Row]:
    """Copied from a web page, a cell that holds a flag's picture breaks its row in two."""
    names = [at for at, cell in enumerate(header.cells) if heading_role(cell) in NAME_ROLES]
    joined: list[Row] = []
    for row in rows:
        if joined and names and _continues(joined[-1], row, header):
            joined[-1] = _joined(joined[-1], row, header, names[0])
        else:
            joined.append(row)
    return joined


def is_broken_by_flags(rows: list[Row]) -> bool:
    """The same without the header: every other line has only the row's number."""
    numbers, rests = rows[::2], rows[1::2]
    return len(rests) > 1 and all(map(_is_number, numbers)) and all(r.filled[1:] for r in rests)


def without_number_lines(rows: list[Row]) -> list[Row]:
    """The break swallows an empty title cell, which is put back."""
    rests = [row for row in rows if not _is_number(row)]
    for row in rests:
        if not _TITLE.fullmatch(row[0]):
            row.cells.insert(0, "")
    return rests


def _is_number(row: Row) -> bool:
    return row.text.rstrip(".").isdecimal()


def _continues(start: Row, rest: Row, header: Row) -> bool:
    """Only the start has the row's number, and the two fit one row."""
    numbered = start[0].rstrip(".").isdecimal() and not re.fullmatch(r"\d{1,3}\.?", rest[0])
    fits = len(start.cells) + len(rest.cells) <= header.width
    return numbered and fits and start.width < header.width > rest.width and not rest.after_blank


def _joined(start: Row, rest: Row, header: Row, name: int) -> Row:
    """The break swallows empty cells, so the name or the row's end shows how many."""
    gap = header.width - len(start.cells) - rest.width
    if name >= len(start.cells):
        at = next((at for at, cell in enumerate(rest.cells) if not _TITLE.fullmatch(cell)), 0)
        gap = name - len(start.cells) - at
    cells = [*start.cells, *[""] * gap, *rest.cells[max(-gap, 0) :]]
    return Row(start.line, cells, header.width, start.after_blank)
