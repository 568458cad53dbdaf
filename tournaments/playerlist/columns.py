"""Each column's role: as the organiser chose it, or else from its heading or its values."""

import re
from itertools import permutations

from django.utils.translation import gettext as _

from tournaments.playerlist import details
from tournaments.playerlist.column_values import (
    ColumnGuess,
    checked_role,
    holds_ages,
    holds_births,
    holds_sexes,
    is_rating_reliability,
    role_of_values,
)
from tournaments.playerlist.headings import GROUP_HEADINGS, NAME_ROLES, USER_NAMES, exact_role
from tournaments.playerlist.ratings import is_blank, look_like_years, looks_like_rating
from tournaments.playerlist.reading import ReadingState, excerpt
from tournaments.playerlist.remarks import looks_like_club
from tournaments.playerlist.results import Column, Role
from tournaments.playerlist.rows import Row
from tournaments.text.names import fold

_SAMPLE_SIZE = 60  # values that a column is judged by
_MOST_RATINGS_PAIRED = 3


def assign_roles(header: Row | None, body: list[Row], reading: ReadingState) -> dict[int, Role]:
    """The role of each column that is used, by index. Records all columns for the preview."""
    columns = _read_columns(header, body)
    if header:
        _assign_by_headings(columns, body, reading)
    else:
        _assign_by_values(columns, body, reading)
    for column in columns:
        chosen = reading.answers.values.get(column.key, "")
        if chosen in set(Role):
            column.role, column.is_fixed = Role(chosen), True
    _keep_one_column_per_role(columns, reading)
    for column in columns:
        role = column.role if column.is_fixed else column.role or Role.IGNORE
        samples = tuple(excerpt(value) for value in column.values[:3])
        reading.columns.append(Column(column.index + 1, column.heading, samples, role))
    return {c.index: c.role for c in columns if c.role and c.role is not Role.IGNORE}


def _read_columns(header: Row | None, body: list[Row]) -> list[ColumnGuess]:
    width = max((len(row.cells) for row in [*body, *([header] if header else [])]), default=0)
    rows = body if header else [row for row in body if len(row.filled) > 1] or body
    columns = []
    for index in range(width):
        values = [cell for row in rows if (cell := row[index])][:_SAMPLE_SIZE]
        heading = header[index] if header else ""
        if heading or values:
            columns.append(
                ColumnGuess(index, heading, [cell for cell in values if not is_blank(cell)])
            )
    return columns


def _with_role(columns: list[ColumnGuess], *roles: Role | None) -> list[ColumnGuess]:
    return [column for column in columns if column.role in roles]


def _ask_role(column: ColumnGuess, roles: list[Role], reading: ReadingState) -> None:
    question = _("What does column %(number)d hold (%(samples)s)?") % {
        "number": column.index + 1,
        "samples": excerpt(", ".join(filter(None, [column.heading, *column.values[:3]]))),
    }
    chosen = reading.answers.values.get(column.key, "")
    offered = [*roles, Role.IGNORE, *([Role(chosen)] if chosen in set(Role) else [])]
    answer = reading.ask(column.key, None, question, {role.value: role.label for role in offered})
    column.role, column.is_fixed = Role(answer) if answer else None, True


def _assign_by_headings(columns: list[ColumnGuess], body: list[Row], reading: ReadingState) -> None:
    for column in columns:
        column.role = checked_role(column)
    for previous, column in zip([None, *columns], columns, strict=False):
        if column.role is Role.TAG and is_rating_reliability(column, previous):
            column.role = Role.IGNORE
    for column in _with_role(columns, Role.TAG):
        if fold(column.heading) in GROUP_HEADINGS and not _with_role(columns, Role.SECTION):
            column.role = Role.SECTION
    _assign_name_parts(columns)
    unknown = [column for column in _with_role(columns, None) if column.values]
    if not _with_role(columns, *NAME_ROLES):
        texts = [column for column in unknown if role_of_values(column) is None]
        texts = texts or [column for column in columns if fold(column.heading) in USER_NAMES]
        for column in texts[:3]:
            if len(texts) == 1:
                column.role = Role.NAME
            else:
                _ask_role(column, [Role.NAME, Role.FIRST_NAME, Role.SURNAME, Role.CLUB], reading)
    _assign_unknown(unknown, columns, body, reading)
    for column in _with_role(columns, Role.BOARD) if not reading.teams else ():
        column.role = Role.IGNORE
    if not reading.teams and not _with_role(columns, Role.CLUB):
        for column in _with_role(columns, Role.TEAM):
            column.role = Role.CLUB


def _assign_unknown(
    unknown: list[ColumnGuess], columns: list[ColumnGuess], body: list[Row], reading: ReadingState
) -> None:
    """Columns under unknown headings, or none, whose values give what the list lacks."""
    ratings = [column.index for column in _with_role(columns, Role.RATING)]
    unrated = [row for row in body if not any(re.search("[1-9]", row[at]) for at in ratings)]
    for column in (column for column in _with_role(unknown, None) if not column.is_fixed):
        role = role_of_values(column)
        # A longer heading is a form's question about something else, such as "Year you started".
        is_short = len(column.heading.split()) == 1
        if role is Role.TITLE:  # start lists leave this column unheaded
            column.role = role
        elif not _with_role(columns, Role.SEX) and holds_sexes(column):
            column.role = Role.SEX
            _tell_guess(column, body[0].line, reading)
        elif role is Role.RATING and not ratings:
            _ask_role(column, [Role.RATING, Role.BIRTH_DATE], reading)
        elif is_short and holds_births(column) and not _with_role(columns, Role.BIRTH_DATE):
            _ask_role(column, [Role.BIRTH_DATE], reading)
        elif is_short and role is Role.RATING and _rates_any(column, unrated):
            _ask_role(column, [Role.SECOND_RATING], reading)


def _rates_any(column: ColumnGuess, rows: list[Row]) -> bool:
    cells = (row[column.index] for row in rows)
    four_digits = column.mostly(re.compile(r"\d{4}").match)
    return four_digits and any(looks_like_rating(cell) and cell[0] != "0" for cell in cells)


def _tell_guess(column: ColumnGuess, line: int, reading: ReadingState) -> None:
    if column.role and column.key not in reading.answers.values:
        notice = _("Column %(number)d is taken as “%(role)s”.")
        about = {"number": column.index + 1, "role": column.role.label}
        reading.guesses.append((line, notice % about))


def _assign_name_parts(columns: list[ColumnGuess]) -> None:
    """Beside "Vorname", "Name" is the surname; beside "Surname", it is the first name."""
    firsts, surnames = _with_role(columns, Role.FIRST_NAME), _with_role(columns, Role.SURNAME)
    names = _with_role(columns, Role.NAME)
    if firsts and surnames:
        for column in names:
            column.role = Role.IGNORE
    elif len(names) == 1 and (parts := firsts or surnames):
        whole = list(zip(parts[0].values, names[0].values, strict=False))
        if sum(part in name.split() for part, name in whole) * 2 >= len(whole):
            parts[0].role = Role.IGNORE
        else:
            names[0].role = Role.SURNAME if firsts else Role.FIRST_NAME


def _assign_by_values(columns: list[ColumnGuess], body: list[Row], reading: ReadingState) -> None:
    for column in columns:
        column.role = role_of_values(column)
        if column.role is Role.RATING and look_like_years(column.values):
            _ask_role(column, [Role.RATING, Role.BIRTH_DATE], reading)
        elif column.role is Role.IGNORE and column.index and _may_be_grades(column):
            _ask_role(column, [Role.RATING, Role.AGE], reading)
        elif column.role is Role.IGNORE and column.index and holds_ages(column):
            column.role = Role.AGE
            _tell_guess(column, body[0].line, reading)
    texts = [column for column in _with_role(columns, None) if not column.is_fixed]
    for column in texts[1:]:
        if all(details.role_from_format(value) is Role.FEDERATION for value in column.values):
            column.role = Role.FEDERATION
    texts = _with_role(texts, None)
    if not texts:
        return
    name = next((c for c in texts if not c.repeats and not c.mostly(looks_like_club)), texts[0])
    name.role = Role.NAME
    for column in texts:
        if column is not name:
            _assign_other_text(column, name, columns, reading)


def _may_be_grades(column: ColumnGuess) -> bool:
    return column.mostly(re.compile(r"[4-9]\d$|\d{5}$").match)


def _assign_other_text(
    column: ColumnGuess, name: ColumnGuess, columns: list[ColumnGuess], reading: ReadingState
) -> None:
    """A further column of text, in a table without a header."""
    group = Role.TEAM if reading.teams else Role.CLUB
    ratings = _with_role(columns, Role.RATING)
    past_rating = len(ratings) == 1 and name.index < ratings[0].index < column.index
    clubs = any(map(looks_like_club, column.values))
    is_second_name_part = column.index == name.index + 1 and name.single_words and not clubs
    is_second_name_part = is_second_name_part and not (reading.teams and column.repeats)
    if is_second_name_part and column.single_words and not column.repeats:
        name.role, column.role = Role.FIRST_NAME, Role.SURNAME
    elif (
        not is_second_name_part
        and not _with_role(columns, group)
        and (past_rating or clubs or column.repeats)
    ):
        column.role = group
    else:
        _ask_role(column, [group, Role.SURNAME, Role.FIRST_NAME, Role.TAG], reading)


def _keep_one_column_per_role(columns: list[ColumnGuess], reading: ReadingState) -> None:
    for role in Role:
        candidates = _with_role(columns, role)
        headings = [fold(column.heading) for column in candidates if column.heading]
        joined = role in {Role.FIRST_NAME, Role.SURNAME} and len(set(headings)) == len(headings)
        if len(candidates) > 1 and role is not Role.IGNORE and not joined:
            keep = _choose_column(candidates, role, reading)
            for column in candidates:
                fills_gaps = role is Role.BIRTH_DATE and (column.is_fixed or holds_births(column))
                if keep and column is not keep and column.role is role and not fills_gaps:
                    column.role = Role.IGNORE


def _choose_column(
    candidates: list[ColumnGuess], role: Role, reading: ReadingState
) -> ColumnGuess | None:
    """None until the organiser answers, so that the preview does not preselect a column."""
    candidates = [column for column in candidates if column.is_fixed] or candidates
    candidates = [column for column in candidates if column.values] or candidates
    if role in NAME_ROLES:
        candidates = [column for column in candidates if exact_role(column.heading)] or candidates
    elif role is Role.RATING:
        candidates = [
            column for column in candidates if fold(column.heading) == "rating"
        ] or candidates
        if len({(column.heading, *column.values) for column in candidates}) == 1:
            return candidates[0]  # standings repeat it when the rating is a tie-break
    elif not candidates[0].is_fixed:
        return candidates[0]
    if len(candidates) == 1:
        return candidates[0]
    question = _(
        "Several columns could give “%(role)s”. Which one is to be used? "
        "If these are lists side by side, put one under the other instead."
    ) % {"role": role.label}
    if role is Role.RATING:
        question = _("Several columns hold ratings. Which is to be used?")
    choices = {
        str(column.index + 1): excerpt(column.heading or ", ".join(column.values))
        for column in candidates
    }
    if role is Role.RATING:
        for first, second in permutations(list(choices)[:_MOST_RATINGS_PAIRED], 2):
            labels = {"first": choices[first], "second": choices[second]}
            choices[f"{first}-else-{second}"] = _("%(first)s, else %(second)s") % labels
    first, _else, second = reading.ask(role.value, None, question, choices).partition("-else-")
    numbered = {str(column.index + 1): column for column in candidates}
    if second:
        numbered[second].role = Role.SECOND_RATING
    return numbered.get(first)
