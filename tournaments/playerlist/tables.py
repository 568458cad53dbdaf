"""Players from the rows of a table."""

import re

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.columns import assign_roles
from tournaments.playerlist.details import EMAIL
from tournaments.playerlist.headings import NAME_ROLES, PARTICLE_HEADINGS, heading_role
from tournaments.playerlist.layout import Table
from tournaments.playerlist.lines import TypedLine, split_title
from tournaments.playerlist.ratings import is_valid_rating, looks_like_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, excerpt
from tournaments.playerlist.results import Role
from tournaments.playerlist.rosters import fill_teams, players_by_team
from tournaments.playerlist.rows import Row
from tournaments.text.names import fold, tidy

_RATED_NAME = re.compile(r"(.+) \((\d{3,4})\)|(.+ .+) (\d{4})")
_NUMBERED = re.compile(r"\d{1,4}[.)] (?=\D)")


def table_records(table: Table, reading: ReadingState) -> list[RawPlayer]:
    if not table.header:
        _split_off_headings(table, reading)
    rows = [row for row in table.body if not _is_not_a_player_row(row, table, reading)]
    roles = assign_roles(table.header, rows, reading)
    if not NAME_ROLES & set(roles.values()):
        if rows and not reading.problems:
            message = _("No column holds the players' names. Head one “Name”, or choose it.")
            reading.add_problem(None, message)
        return []
    _skip_rows_above_header(table, roles, reading)
    if table.header and table.separator == ",":
        for row in rows:
            _rejoin_split_cells(row, table.header, roles, reading)
    records = {row.line: _record(row, table.header, roles, reading) for row in rows}
    if reading.teams:
        return _with_teams(rows, records, reading)
    return [records[row.line] for row in rows if _is_player(row, records[row.line], reading)]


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


def _is_not_a_player_row(row: Row, table: Table, reading: ReadingState) -> bool:
    """A total, a note, or the header again."""
    first = row.filled[0]
    repeats_header = table.header and fold(row.text[:200]) == fold(table.header.text[:200])
    alone = len(row.filled) == 1
    section = alone and row.after_blank and not reading.teams and remarks.is_heading(first)
    labelled = alone or not re.search(r"[^\W\d]{3}", "".join(row.filled[1:]))
    is_extra = section or (labelled and remarks.is_remark(first))
    if repeats_header or (is_extra and remarks.confirm_heading(row.line, first, reading)):
        reading.skip(row.line, row.text)
        return True
    return False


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


def _record(
    row: Row, header: Row | None, roles: dict[int, Role], reading: ReadingState
) -> RawPlayer:
    if row.wrapped & roles.keys():
        message = _("a quotation mark runs on into the next line. Close it, or remove it.")
        reading.add_problem(row.line, message)
    fields: dict[Role, str] = {}
    for index, role in roles.items():
        if role in fields and role not in {Role.FIRST_NAME, Role.SURNAME}:
            continue  # the organiser has yet to choose between them
        before = header and fold(header[index]) in PARTICLE_HEADINGS
        parts = [row[index], fields.get(role, "")]
        fields[role] = " ".join(filter(None, parts if before else parts[::-1]))
    order = (Role.FIRST_NAME, Role.NAME, Role.SURNAME)
    name = tidy(" ".join(fields.get(role, "") for role in order))
    if header and fold(name) in {"rating", "club"}:
        message = _("the players seem to run across the page. Give each player a row.")
        reading.add_problem(row.line, message)
    if numbered := _NUMBERED.match(name):
        name = name[numbered.end() :]
    if Role.RATING not in fields and (rated := _RATED_NAME.fullmatch(name)):
        name, fields[Role.RATING] = filter(None, rated.groups())
    if Role.TITLE not in fields:
        fields[Role.TITLE], name = split_title(name)
    return RawPlayer(row.line, fields | {Role.NAME: name})


def _is_player(row: Row, record: RawPlayer, reading: ReadingState) -> bool:
    """False for a row that was numbered but never filled in."""
    if any(record.fields.values()) or EMAIL.search(row.text):
        return True
    if any(map(str.isalpha, row.text)):
        reading.skip(row.line, row.text)
    return False


def _with_teams(
    rows: list[Row], records: dict[int, RawPlayer], reading: ReadingState
) -> list[RawPlayer]:
    players = [records[row.line] for row in rows if any(records[row.line].fields.values())]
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
