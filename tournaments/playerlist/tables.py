"""Players from the rows of a table."""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.columns import assign_roles
from tournaments.playerlist.dates import looks_like_date
from tournaments.playerlist.details import EMAIL
from tournaments.playerlist.headings import NAME_ROLES, PARTICLE_HEADINGS, USER_NAMES
from tournaments.playerlist.ids import ID_ROLES
from tournaments.playerlist.layout import Table
from tournaments.playerlist.lines import TypedLine, split_title
from tournaments.playerlist.ratings import is_blank, is_valid_rating, looks_like_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, excerpt
from tournaments.playerlist.results import Role
from tournaments.playerlist.rosters import fill_teams, in_board_order, players_by_team
from tournaments.playerlist.rows import Row, without_strike
from tournaments.playerlist.table_blocks import body_rows, rows_in
from tournaments.text.names import fold, tidy

_RATED_NAME = re.compile(r"(.+) \((\d{3,4})\)|(.+ .+) (\d{4})")
_NUMBERED = re.compile(r"\d{1,4}[.)] (?=\D)")
# A sheet may have these filled in ahead, or as free text.
_EXTRAS = {Role.AGE, Role.BOARD, Role.NATIONAL_ID, Role.PAID, Role.NOTE, Role.SECOND_RATING}


def table_records(table: Table, reading: ReadingState) -> list[RawPlayer]:
    rows = body_rows(table, reading)
    struck_cells = {row.line: _unstrike(row) for row in rows}
    roles = assign_roles(table.header, rows, reading)
    if {*NAME_ROLES, *(ID_ROLES if reading.look_up_id else ())}.isdisjoint(roles.values()):
        if rows and not reading.problems:
            message = _("No column holds the players' names. Head one “Name”, or choose it.")
            reading.add_problem(None, message)
        return []
    _skip_rows_above_header(table, roles, reading)
    if not reading.teams:
        rows = rows_in(rows, roles, reading)
    if table.header and table.separator == ",":
        for row in rows:
            _rejoin_split_cells(row, table.header, roles, reading)
    records = {row.line: row_record(row, table.header, roles, reading) for row in rows}
    if reading.teams:
        players = in_board_order(_with_teams(rows, records, reading))
    else:
        players = [records[row.line] for row in rows if _is_player(row, records[row.line], reading)]
    names = {index for index, role in roles.items() if role in NAME_ROLES}
    struck = {line for line, cells in struck_cells.items() if cells & names}
    return _without_left_out(players, struck, reading)


def _unstrike(row: Row) -> set[int]:
    """Returns the cells that were struck through."""
    cells = [without_strike(cell) for cell in row.cells]
    row.cells = [text for text, _struck in cells]
    return {index for index, (_text, struck) in enumerate(cells) if struck}


def _without_left_out(
    players: list[RawPlayer], struck: set[int], reading: ReadingState
) -> list[RawPlayer]:
    for player in players:
        text = player.fields[Role.NAME] or " ".join(player.fields.values())
        player.key = reading.player_key(player.line, text, struck=player.line in struck)
    out = {player.line for player in players if not player.key}
    reading.problems = [p for p in reading.problems if p.question or p.line not in out]
    return [player for player in players if player.key]


def _skip_rows_above_header(table: Table, roles: dict[int, Role], reading: ReadingState) -> None:
    ratings = [index for index, role in roles.items() if role is Role.RATING]
    for row in table.above:
        rated = len(row.filled) > 1 and any(looks_like_rating(row[index]) for index in ratings)
        dated = remarks.may_be_heading(row.text, set_apart=True) and len(row.filled) == 2
        if rated and not (dated or remarks.is_heading(row.text) or remarks.is_remark(row.text)):
            message = _("“%(text)s” is above the header. Move it below, or delete it.")
            reading.add_problem(row.line, message % {"text": excerpt(row.text)})
        else:
            reading.skip(row.line, row.text)


def _rejoin_split_cells(
    row: Row, header: Row, roles: dict[int, Role], reading: ReadingState
) -> None:
    """Mend a row in which `Ruiz, Ana` or `1,650` went unquoted, when the rating shows it."""
    at = {role: index for index, role in roles.items()}
    name, rating = at.get(Role.NAME), at.get(Role.RATING)
    if rating is not None:
        shifted = not is_valid_rating(row[rating]) and not re.search(r"\d", row[rating])
        if name == rating - 1 and shifted and row.width > header.width:
            _merge(row, name, ", ")
        if re.fullmatch(r"[12],\d{3}", f"{row[rating]},{row[rating + 1]}"):
            _merge(row, rating, ",")
    if len(row.cells) > header.width:
        message = _(
            "there are more cells than headings. Put quotation marks round any text with a "
            "comma in it, or add the missing heading."
        )
        reading.add_problem(row.line, message)


def _merge(row: Row, index: int, comma: str) -> None:
    row.cells[index : index + 2] = [comma.join(row.cells[index : index + 2])]


def row_record(
    row: Row, header: Row | None, roles: dict[int, Role], reading: ReadingState
) -> RawPlayer:
    if any(roles.get(index, Role.NOTE) not in _EXTRAS for index in row.wrapped):
        message = _("a quotation mark runs on into the next line. Close it, or remove it.")
        reading.add_problem(row.line, message)
    fields: dict[Role, str] = {}
    for index, role in roles.items():
        if role is Role.BIRTH_DATE and _says_more(row[index], fields.get(role, "")):
            fields.pop(role, None)
        if role in fields and role not in {Role.FIRST_NAME, Role.SURNAME}:
            continue  # the organiser has yet to choose between them
        before = header and fold(header[index]) in PARTICLE_HEADINGS
        parts = [row[index], fields.get(role, "")]
        fields[role] = " ".join(filter(None, parts if before else parts[::-1]))
    order = (Role.FIRST_NAME, Role.NAME, Role.SURNAME)
    name = tidy(" ".join(fields.get(role, "") for role in order))
    if header and not name:  # an online server knows some players only by their user names
        users = (row[at] for at, cell in enumerate(header.cells) if fold(cell) in USER_NAMES)
        name = next((user for user in users if not EMAIL.search(user)), "")
    if header and fold(name) in {"rating", "club"}:
        message = _("the players seem to run across the page. Give each player a row.")
        reading.add_problem(row.line, message)
    if numbered := _NUMBERED.match(name):
        name = name[numbered.end() :]
    if Role.RATING not in fields and (rated := _RATED_NAME.fullmatch(name)):
        name, fields[Role.RATING] = filter(None, rated.groups())
    if Role.TITLE not in fields:
        fields[Role.TITLE], name = split_title(name)
    if Role.TAG not in roles.values():  # standings are filtered by tag
        fields[Role.TAG] = fields.get(Role.SECTION, "")
    return RawPlayer(row.line, fields | {Role.NAME: name})


def _says_more(birth: str, earlier: str) -> bool:
    """Of two columns for birth, a date is taken before a year, and a year before nothing."""
    return is_blank(earlier) or (looks_like_date(birth) and not looks_like_date(earlier))


def _is_filled(record: RawPlayer) -> bool:
    return any(text for role, text in record.fields.items() if role not in _EXTRAS)


def _is_player(row: Row, record: RawPlayer, reading: ReadingState) -> bool:
    """False for a row that was numbered but never filled in."""
    if _is_filled(record) or EMAIL.search(row.text):
        return True
    if any(map(str.isalpha, row.text)):
        reading.skip(row.line, row.text)
    return False


def _with_teams(
    rows: list[Row], records: dict[int, RawPlayer], reading: ReadingState
) -> list[RawPlayer]:
    players = [records[row.line] for row in rows if _is_filled(records[row.line])]
    named = any(record.fields.get(Role.TEAM) for record in players)
    if named or all(record.fields.get(Role.CLUB) for record in players):
        filled = [records[row.line] for row in rows if _is_player(row, records[row.line], reading)]
        return fill_teams(filled, reading)
    lines = [
        TypedLine(
            row.line, row.text, indent=row.cells.index(row.filled[0]), after_blank=row.after_blank
        )
        for row in rows
    ]
    players = []
    for line, team in players_by_team(lines, reading):
        records[line.number].fields[Role.TEAM] = team
        players.append(records[line.number])
    return players
