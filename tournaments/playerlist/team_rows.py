"""A table with a row for each team, as entry forms make it: Team, Player 1, Player 2..."""

import re

from tournaments.playerlist.headings import heading_role
from tournaments.playerlist.layout import Table
from tournaments.playerlist.lines import TypedLine
from tournaments.playerlist.reading import ReadingState, check_size
from tournaments.playerlist.results import Role

_BOARD_HEADING = re.compile(
    r"(player|board|spieler|brett|joueur|echiquier|jugador|tablero|speler|bord) ?#?\d|reserve",
    re.IGNORECASE,
)


def roster_lines(table: Table, reading: ReadingState) -> list[TypedLine] | None:
    """The table as if typed: each team's name, then its players. None for any other table."""
    header, *rows = [table.header, *table.body] if table.header else table.body
    roles = [heading_role(_BOARD_HEADING.sub("", cell)) for cell in header.cells]
    player_columns = [
        index
        for index, cell in enumerate(header.cells)
        if _BOARD_HEADING.search(cell) and roles[index] in {None, Role.NAME}
    ]
    groups = [roles.index(role) for role in (Role.TEAM, Role.CLUB) if role in roles]
    if len(player_columns) < 2 or not groups:
        return None
    for row in table.above:
        reading.skip(row.line, row.text)
    lines = []
    for row in rows:
        lines.append(TypedLine(row.line, row[groups[0]] + ":"))
        for start, end in zip(player_columns, [*player_columns[1:], len(roles)], strict=True):
            ratings = [row[index] for index in range(start, end) if roles[index] is Role.RATING]
            if text := "\t".join(filter(None, [row[start], *ratings[:1]])):
                lines.append(TypedLine(row.line, text, indent=1))
        check_size(len(lines) // 2)
    return lines
