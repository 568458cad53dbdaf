"""Whether text is a table and, if so, where its cells and its header are."""

import re
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.playerlist.details import role_from_format
from tournaments.playerlist.headings import NAME_ROLES, USER_NAMES, exact_role, heading_role
from tournaments.playerlist.limits import MAX_COLUMNS
from tournaments.playerlist.other_layouts import (
    is_broken_by_flags,
    keyed_rows,
    rejoined_rows,
    without_number_lines,
)
from tournaments.playerlist.ratings import looks_like_rating
from tournaments.playerlist.reading import check_size
from tournaments.playerlist.results import Role, UnreadableListError
from tournaments.playerlist.rows import ALIGNED, Row, filled_rows

_TOP_ROWS = 25
_TOP_CHARACTERS = 30_000


@dataclass
class Table:
    separator: str
    above: list[Row]
    header: Row | None
    body: list[Row]


def find_table(text: str) -> Table | None:
    """None for lines as people type them."""
    if keyed := keyed_rows(text):
        return Table("=", [], keyed[0], keyed[1:])
    separators = ["\t", ";", ",", "|", ":", ALIGNED, *([" "] if '" ' in text else [])]
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text):  # Excel's hint
        separators, text = [declared[1]], text[declared.end() - 1 :]
    top = text[:_TOP_CHARACTERS]
    tops = {each: list(islice(filled_rows(top, each), _TOP_ROWS)) for each in separators}
    headers = [(_header_score(row, each), -row.line, each) for each in tops for row in tops[each]]
    score, line, separator = max(headers, key=lambda header: header[:2], default=(0, 0, ""))
    if score:
        rows = _all_rows(text, separator)
        at = next(at for at, row in enumerate(rows) if row.line >= -line or row is rows[-1])
        body = rejoined_rows(rows[at], rows[at + 1 :]) if separator == "\t" else rows[at + 1 :]
        return Table(separator, rows[:at], rows[at], body)
    if is_broken_by_flags(tops.get("\t", [])):
        return Table("\t", [], None, without_number_lines(_all_rows(text, "\t")))
    for separator in separators:
        if _is_headerless_table(tops[separator], separator, top):
            return Table(separator, [], None, _all_rows(text, separator))
    return None


def _header_score(row: Row, separator: str) -> int:
    """How many known headings a row has, if it is a header."""
    cells = row.filled[:MAX_COLUMNS]
    if len(cells) < 2:
        return 0
    exact = [role for cell in cells if (role := exact_role(cell))]
    roles = [role for cell in cells if (role := heading_role(cell))]
    if separator in {":", " "} and len(exact) < max(2, len(cells) - 1):  # "Players: Ana, Ben"
        return 0
    values = sum(
        looks_like_rating(cell) or role_from_format(cell) is Role.BIRTH_DATE for cell in cells
    )
    if values and len(exact) <= values + 1:  # an attendance sheet has dates among its headings
        return 0
    named = NAME_ROLES & set(exact) or (NAME_ROLES & set(roles) and len(set(roles)) >= 2)
    unnamed = len(set(exact)) >= 2 and bool({Role.RATING, Role.CLUB, Role.TEAM} & set(exact))
    online = len(exact) >= 2 and any(cell.lower() in USER_NAMES for cell in cells)
    return len(roles) + len(exact) if named or unnamed or online else 0


def _is_headerless_table(rows: list[Row], separator: str, top: str) -> bool:
    wide = [row for row in rows if len(row.filled) > 1]
    if separator == ALIGNED:  # double spaces mean a table only if a column follows the ratings
        return (
            len(wide) * 2 > len(rows) > 1
            and all(len(row.cells) > 2 or looks_like_rating(row.cells[-1]) for row in wide)
            and any(looks_like_rating(cell) for row in wide for cell in row.cells[1:-1])
        )
    if len(wide) < 2 or separator not in "\t;|,":
        return False
    split_rows = [row for row in rows if row.width > 1]
    if separator != ",":
        # People also put a tab after a bullet, or several before a rating to line it up.
        ratings = {
            at for row in wide for at, cell in enumerate(row.cells) if looks_like_rating(cell)
        }
        ragged = len(ratings) > 1 and all(len(row.filled) == 2 for row in wide)
        typed = any(
            looks_like_rating(word)
            for row in rows[1:]
            if row not in split_rows
            for word in row[0].split()
        )
        return len(split_rows) * 2 > len(rows) and not ragged and not typed
    unquoted = re.sub(r'"[^"]*"', "", top)
    looks_exported = unquoted.count(", ") * 4 <= unquoted.count(",")
    same_width = len({row.width for row in wide}) == 1 and len(split_rows) * 2 > len(rows)
    thousands = re.search(r"[ (]\d,\d{3}\b|,\d,\d{3}\b", unquoted)
    return (
        looks_exported and same_width and not thousands and (wide[0].width > 2 or unquoted != top)
    )


def _all_rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    for row in filled_rows(text, separator):
        if len(row.cells) > MAX_COLUMNS:
            message = _("Line %(line)d has more than %(limit)d columns. Keep just those you need.")
            raise UnreadableListError(message % {"line": row.line, "limit": MAX_COLUMNS})
        rows.append(row)
        check_size(len(rows) // 2)  # every other row may be a team's name
    return rows
