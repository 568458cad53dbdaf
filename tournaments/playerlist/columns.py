"""Each column's role: as the organiser chose it, or else from its heading or its values."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.playerlist import details
from tournaments.playerlist.dates import is_timestamp
from tournaments.playerlist.headings import NAME_ROLES, exact_role, heading_role
from tournaments.playerlist.ratings import (
    is_blank,
    is_valid_rating,
    look_like_years,
    looks_like_rating,
)
from tournaments.playerlist.reading import ReadingState, excerpt
from tournaments.playerlist.remarks import looks_like_club
from tournaments.playerlist.results import Column, Role
from tournaments.playerlist.rows import Row
from tournaments.text.names import fold, surname_words

_SAMPLE_SIZE = 60  # values that a column is judged by
_YES_OR_NO = frozenset(
    {"yes", "no", "y", "n", "x", "true", "false", "paid", "unpaid", "ja", "nein"}
)


@dataclass
class _ColumnGuess:
    index: int
    heading: str
    values: list[str]
    role: Role | None = None
    is_fixed: bool = False  # the organiser chose the role, or has been asked to

    @property
    def key(self) -> str:
        return f"column-{self.index + 1}"

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in self.values) * 2 > len(self.values)

    @property
    def repeats(self) -> bool:
        return len(set(self.values)) * 3 <= len(self.values) * 2

    @property
    def single_words(self) -> bool:
        return self.mostly(lambda value: len(surname_words(value)) == 1 and "," not in value)


def assign_roles(header: Row | None, body: list[Row], reading: ReadingState) -> dict[int, Role]:
    """The role of each column that is used, by index. Records all columns for the preview."""
    columns = _read_columns(header, body)
    if header:
        _assign_by_headings(columns, reading)
    else:
        _assign_by_values(columns, reading)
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


def _read_columns(header: Row | None, body: list[Row]) -> list[_ColumnGuess]:
    width = max((len(row.cells) for row in [*body, *([header] if header else [])]), default=0)
    rows = body if header else [row for row in body if len(row.filled) > 1] or body
    columns = []
    for index in range(width):
        values = [cell for row in rows if (cell := row[index])][:_SAMPLE_SIZE]
        heading = header[index] if header else ""
        if heading or values:
            columns.append(
                _ColumnGuess(index, heading, [cell for cell in values if not is_blank(cell)])
            )
    return columns


def _with_role(columns: list[_ColumnGuess], *roles: Role | None) -> list[_ColumnGuess]:
    return [column for column in columns if column.role in roles]


def _ask_role(column: _ColumnGuess, roles: list[Role], reading: ReadingState) -> None:
    question = _("What does column %(number)d hold (%(samples)s)?") % {
        "number": column.index + 1,
        "samples": excerpt(", ".join(filter(None, [column.heading, *column.values[:3]]))),
    }
    chosen = reading.answers.values.get(column.key, "")
    offered = [*roles, Role.IGNORE, *([Role(chosen)] if chosen in set(Role) else [])]
    answer = reading.ask(column.key, None, question, {role.value: role.label for role in offered})
    column.role, column.is_fixed = Role(answer) if answer else None, True


def _assign_by_headings(columns: list[_ColumnGuess], reading: ReadingState) -> None:
    for column in columns:
        column.role = _checked_role(column)
    _assign_name_parts(columns)
    unknown = [column for column in _with_role(columns, None) if column.values]
    if not _with_role(columns, *NAME_ROLES):
        texts = [column for column in unknown if _role_of_values(column) is None]
        for column in texts[:3]:
            if len(texts) == 1:
                column.role = Role.NAME
            else:
                _ask_role(column, [Role.NAME, Role.FIRST_NAME, Role.SURNAME, Role.CLUB], reading)
    for column in unknown:
        if _role_of_values(column) is Role.TITLE:  # start lists leave this column unheaded
            column.role = Role.TITLE
    if not _with_role(columns, Role.RATING):
        for column in unknown:
            if _role_of_values(column) is Role.RATING:
                _ask_role(column, [Role.RATING, Role.BIRTH_DATE], reading)
    if not reading.teams and not _with_role(columns, Role.CLUB):
        for column in _with_role(columns, Role.TEAM):
            column.role = Role.CLUB


def _checked_role(column: _ColumnGuess) -> Role | None:
    """Some headings mean two things, and the values show which."""
    role, heading = heading_role(column.heading), fold(column.heading)
    if not column.values:
        return role
    if role is Role.RATING:
        if "fide" in heading and column.mostly(lambda value: re.fullmatch(r"\d{5,}", value)):
            return Role.FIDE_ID
        if "grade" in heading and column.mostly(re.compile(r"(1?\d|K)(st|nd|rd|th)?$").match):
            return Role.TAG  # a school grade
        plain = heading in {"rating", "elo", "rtg", "dwz"}
        return role if plain or any(map(is_valid_rating, column.values)) else Role.IGNORE
    if heading in {"rank", "ranking"} and all(map(looks_like_rating, column.values)):
        return Role.RATING
    if role is Role.CLUB and column.mostly(lambda value: fold(value) in _YES_OR_NO):
        return Role.IGNORE  # "Club member?"
    if role is Role.TITLE and not any(value.upper() in details.TITLES for value in column.values):
        return role if column.mostly(re.compile(r"w?[gmfc]$").match) else Role.IGNORE
    if role is Role.FEDERATION and not column.mostly(lambda value: len(value) == 3):
        return Role.IGNORE
    return role


def _assign_name_parts(columns: list[_ColumnGuess]) -> None:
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


def _role_of_values(column: _ColumnGuess) -> Role | None:
    """None for free text."""
    numbers = [int(value) for value in column.values if re.fullmatch(r"\d{1,4}", value)]
    is_row_numbers = len(numbers) > 2 and numbers == list(
        range(numbers[0], numbers[0] + len(numbers))
    )
    if not column.values or column.mostly(is_timestamp) or (is_row_numbers and column.index == 0):
        return Role.IGNORE
    if column.mostly(looks_like_rating):
        return Role.RATING
    [(role, count)] = Counter(map(details.role_from_format, column.values)).most_common(1)
    if role and role is not Role.FEDERATION and count * 2 > len(column.values):
        return role
    if any(map(looks_like_rating, column.values)) and column.mostly(re.compile(r"\d{3}").search):
        return Role.RATING
    if column.mostly(lambda value: fold(value) in _YES_OR_NO or not any(map(str.isalpha, value))):
        return (
            Role.RATING
            if any(map(looks_like_rating, column.values)) and column.index
            else Role.IGNORE
        )
    return None


def _assign_by_values(columns: list[_ColumnGuess], reading: ReadingState) -> None:
    for column in columns:
        column.role = _role_of_values(column)
        if column.role is Role.RATING and look_like_years(column.values):
            _ask_role(column, [Role.RATING, Role.BIRTH_DATE], reading)
        elif column.role is Role.IGNORE and column.index and _may_be_grades(column):
            _ask_role(column, [Role.RATING], reading)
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


def _may_be_grades(column: _ColumnGuess) -> bool:
    return column.mostly(re.compile(r"[4-9]\d$|\d{5}$").match)


def _assign_other_text(
    column: _ColumnGuess, name: _ColumnGuess, columns: list[_ColumnGuess], reading: ReadingState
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


def _keep_one_column_per_role(columns: list[_ColumnGuess], reading: ReadingState) -> None:
    for role in Role:
        candidates = _with_role(columns, role)
        headings = [fold(column.heading) for column in candidates if column.heading]
        joined = role in {Role.FIRST_NAME, Role.SURNAME} and len(set(headings)) == len(headings)
        if len(candidates) > 1 and role is not Role.IGNORE and not joined:
            keep = _choose_column(candidates, role, reading)
            for column in candidates:
                if keep and column is not keep:
                    column.role = Role.IGNORE


def _choose_column(
    candidates: list[_ColumnGuess], role: Role, reading: ReadingState
) -> _ColumnGuess | None:
    """None until the organiser answers, so that the preview does not preselect a column."""
    candidates = [column for column in candidates if column.is_fixed] or candidates
    candidates = [column for column in candidates if column.values] or candidates
    if role in NAME_ROLES:
        candidates = [column for column in candidates if exact_role(column.heading)] or candidates
    elif role is Role.RATING:
        candidates = [
            column for column in candidates if fold(column.heading) == "rating"
        ] or candidates
    elif not candidates[0].is_fixed:
        return candidates[0]
    if len(candidates) == 1:
        return candidates[0]
    question = _(
        "Several columns could give “%(role)s”. Which one is to be used? "
        "If these are lists side by side, put one under the other instead."
    ) % {"role": role.label}
    choices = {
        str(column.index + 1): excerpt(column.heading or ", ".join(column.values))
        for column in candidates
    }
    answer = reading.ask(role.value, None, question, choices)
    return next((column for column in candidates if str(column.index + 1) == answer), None)
