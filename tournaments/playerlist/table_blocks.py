"""Which rows of a table are players, and which are titles, totals and the headings of blocks."""

import re

from tournaments.playerlist import remarks
from tournaments.playerlist.blocks import lines_in
from tournaments.playerlist.headings import NAME_ROLES, heading_role
from tournaments.playerlist.layout import Table
from tournaments.playerlist.ratings import is_valid_rating, looks_like_rating
from tournaments.playerlist.reading import ReadingState
from tournaments.playerlist.results import Role
from tournaments.playerlist.rows import Row
from tournaments.playerlist.shapes import Shape
from tournaments.text.names import fold

_COUNT = re.compile(r"([0-9]{1,4})[.)]?")


def body_rows(table: Table, reading: ReadingState) -> list[Row]:
    """Without titles, totals, notes and repeated headers. A heading is kept on the next row."""
    if not table.header:
        _split_off_headings(table, reading)
    rows = []
    heading = table.above[-1].text if table.above else ""
    for row in table.body:
        if table.header and fold(row.text[:200]) == fold(table.header.text[:200]):
            reading.skip(row.line, row.text)
        elif _is_heading_or_remark(row, reading):
            reading.skip(row.line, row.text)
            heading = heading if remarks.is_total_or_note(row.filled[0]) else row.text
        else:
            rows.append(row)
            row.heading, heading = heading, ""
    return rows


def rows_in(rows: list[Row], roles: dict[int, Role], reading: ReadingState) -> list[Row]:
    """The rows of the blocks that are in."""
    names = [index for index, role in roles.items() if role in NAME_ROLES]
    # With a column that says which group a row is in, numbering within groups is understood.
    numbered = 0 not in roles and not {Role.SECTION, Role.TEAM, Role.TAG} & set(roles.values())
    shapes = []
    for row in (row for row in rows if any(map(str.isalpha, row.text))):
        count = _COUNT.fullmatch(row[0]) if 0 not in roles else None
        name = " ".join(filter(None, (row[index] for index in names)))
        shapes.append(
            Shape(
                row.line,
                name or row.text,
                marker="number" if count else "",
                count=int(count[1]) if count and numbered else None,
                has_details=len(row.filled) > 1,
                after_blank=row.after_blank,
                heading=row.heading,
            )
        )
    out = {shape.line for shape in shapes} - lines_in(shapes, reading)
    return [row for row in rows if row.line not in out]


def is_total_or_note(row: Row) -> bool:
    """For a list with no preview to ask in: what could also be a name counts as a player."""
    first = row.filled[0]
    is_extra = _is_one_label(row) and remarks.is_total_or_note(first)
    return is_extra and not remarks.could_be_name(first)


def _is_one_label(row: Row) -> bool:
    """Whether no words follow the first filled cell."""
    return not re.search(r"[^\W\d]{3}", "".join(row.filled[1:]))


def _is_heading_or_remark(row: Row, reading: ReadingState) -> bool:
    first, alone = row.filled[0], len(row.filled) == 1
    titled = first.endswith(":") or (row.after_blank and remarks.is_heading(first))
    labelled = _is_one_label(row)
    is_extra = (alone and titled and not reading.teams) or (labelled and remarks.is_remark(first))
    return is_extra and remarks.confirm_heading(row.line, first, reading)


def _split_off_headings(table: Table, reading: ReadingState) -> None:
    """In a table with no known header, skip titles and a header row in unknown words."""
    body = table.body
    while len(body) > 1 and len(body[0].filled) == 1 and not reading.teams:
        text = body[0].text
        if remarks.is_heading(text):
            skipped = remarks.confirm_heading(body[0].line, text, reading)
        else:
            ambiguous = remarks.may_be_heading(text, set_apart=body[1].after_blank)
            skipped = ambiguous and remarks.ask_if_heading(body[0].line, text, reading)
        if not skipped:
            break
        table.above.append(body.pop(0))
    first, rest = body[0], body[1:6]
    if any(map(looks_like_rating, first.cells)):
        return
    for index, cell in enumerate(first.cells):
        is_text = not re.search(r"\d", cell) and not is_valid_rating(cell)
        if is_text and sum(looks_like_rating(row[index]) for row in rest) * 2 > len(rest):
            if heading_role(cell) or remarks.ask_if_heading(first.line, first.text, reading):
                reading.skip(first.line, body.pop(0).text)
            return
