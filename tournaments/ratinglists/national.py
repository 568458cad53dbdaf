"""A national list: any table that the reader of player lists understands, but far longer."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from django.utils.translation import gettext as _

from tournaments.models import Player
from tournaments.playerlist import MAX_NAME_LENGTH, Answers, Role, UnreadableListError, details
from tournaments.playerlist.columns import assign_roles
from tournaments.playerlist.dates import read_birth_date
from tournaments.playerlist.headings import NAME_ROLES, heading_role
from tournaments.playerlist.layout import Table, find_table
from tournaments.playerlist.ratings import read_rating
from tournaments.playerlist.reader import read_players
from tournaments.playerlist.reading import ReadingState
from tournaments.playerlist.rows import Row, filled_rows
from tournaments.playerlist.table_blocks import is_total_or_note
from tournaments.playerlist.tables import row_record
from tournaments.playerlist.uploads import chosen_text
from tournaments.ratinglists.players import Kind, RatedPlayer
from tournaments.ratinglists.reading import ListError, Remarks
from tournaments.text.names import fold

MAX_BYTES = 40 * 1024 * 1024
_TOP_LINES = 1_500  # that the columns are judged by
_QUICK_KINDS = {
    Kind.RAPID: re.compile(r"rapid|schnell|quick"),
    Kind.BLITZ: re.compile(r"blitz|snelschaak"),
}
# In a list of entries these number the lines. Here they are the member's own number.
_ID_HEADINGS = {"id", "code", "id number", "id no"}
_rating = lru_cache(maxsize=4096)(read_rating)


class _LineError(Exception):
    """Why a line is left out."""


def read_national(
    data: bytes, answers: Mapping[str, str], remarks: Remarks, on_progress: Callable[[float], None]
) -> Iterator[RatedPlayer]:
    reading = ReadingState(Answers(answers), teams=False)
    try:
        text = chosen_text(data, reading, MAX_BYTES)
        _require_settled(reading, remarks)
        table = find_table("\n".join(text.split("\n", _TOP_LINES)[:_TOP_LINES]))
    except UnreadableListError as error:
        raise ListError(str(error)) from None
    if table is None or table.separator == "=":
        yield from _typed_players(text, answers, remarks)
        return
    quick = _quick_columns(table, answers)
    reading.answers = Answers(_presets(table, quick) | dict(answers))
    roles = assign_roles(table.header, table.body, reading)
    _require_settled(reading, remarks)
    if not NAME_ROLES & set(roles.values()):
        raise ListError(_("No column holds the players’ names. Head one “Name”."))
    if Role.RATING not in roles.values() and not quick:
        raise ListError(_("No column holds ratings. Head one “Rating”."))
    lines, count, header = text.count("\n") + 1, 0, table.header
    for row in filled_rows(text, table.separator):
        if header and (row.line <= header.line or row.cells == header.cells):
            continue
        if is_total_or_note(row):
            continue
        try:
            yield _player(row, _fields(row, header, roles, reading), quick)
            count += 1
        except _LineError as error:
            remarks.add_fault(row.line, row.text, str(error))
        if row.line % 2000 == 0:
            on_progress(row.line / lines)
    remarks.require_few_faults(count)


def _require_settled(reading: ReadingState, remarks: Remarks) -> None:
    remarks.questions[:] = reading.questions.values()
    if reading.problems:
        raise ListError(reading.problems[0].message, remarks.questions)


def _quick_columns(table: Table, answers: Mapping[str, str]) -> dict[Kind, int]:
    """The indexes of the columns of rapid and of blitz ratings."""
    found: dict[Kind, int] = {}
    for index, heading in enumerate(table.header.cells if table.header else ()):
        if heading_role(heading) is Role.RATING and f"column-{index + 1}" not in answers:
            for kind, words in _QUICK_KINDS.items():
                if words.search(fold(heading)):
                    found.setdefault(kind, index)
    return found


def _presets(table: Table, quick: Mapping[Kind, int]) -> dict[str, str]:
    """Answers that the reader of entries would have to ask for, or would not think of."""
    presets = {f"column-{index + 1}": Role.IGNORE.value for index in quick.values()}
    headings = table.header.cells if table.header else []
    if Role.NATIONAL_ID not in map(heading_role, headings):
        numbers = [n for n, heading in enumerate(headings, 1) if fold(heading) in _ID_HEADINGS]
        presets |= {f"column-{number}": Role.NATIONAL_ID.value for number in numbers[:1]}
    return presets


def _fields(
    row: Row, header: Row | None, roles: dict[int, Role], reading: ReadingState
) -> dict[Role, str]:
    reading.problems.clear()
    fields = row_record(row, header, roles, reading).fields
    if reading.problems or (header and len(row.cells) > header.width):
        raise _LineError(_("it does not fit the columns"))
    return fields


def _player(row: Row, fields: Mapping[Role, str], quick: Mapping[Kind, int]) -> RatedPlayer:
    """The name and the ratings must be sound. Any other doubtful detail is left out."""

    def detail(role: Role, read: Callable[[str], str]) -> str:
        with suppress(ValueError):
            return read(text) if (text := fields.get(role)) else ""
        return ""

    name = details.without_contacts(fields[Role.NAME])
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalpha, name)):
        raise _LineError(_("it has no name"))
    cells = [fields.get(Role.RATING), fields.get(Role.SECOND_RATING)]
    cells += [row[quick[kind]] if kind in quick else "" for kind in (Kind.RAPID, Kind.BLITZ)]
    try:
        first, second, rapid, blitz = ((cell and _rating(cell)) or 0 for cell in cells)
    except ValueError:
        raise _LineError(_("its rating is not one")) from None
    title = detail(Role.TITLE, details.read_title)
    return RatedPlayer(
        name,
        fide_id=detail(Role.FIDE_ID, details.read_fide_id),
        national_id=detail(Role.NATIONAL_ID, details.read_national_id).upper(),
        federation=detail(Role.FEDERATION, details.read_federation),
        sex=detail(Role.SEX, _sex),
        title=title if title in Player.TITLES else "",
        year=int(detail(Role.BIRTH_DATE, _year) or 0),
        club=detail(Role.CLUB, details.without_contacts)[:MAX_NAME_LENGTH],
        standard=first or second,
        rapid=rapid,
        blitz=blitz,
    )


_sex = lru_cache(maxsize=64)(details.read_sex)


@lru_cache(maxsize=4096)
def _year(text: str) -> str:
    """Only the year is kept, so it does not matter whether the day or the month comes first."""
    try:
        return read_birth_date(text, True)[:4]
    except ValueError:
        return read_birth_date(text, False)[:4]


def _typed_players(text: str, answers: Mapping[str, str], remarks: Remarks) -> list[RatedPlayer]:
    """A club's own list may be lines such as "Ana Ruiz 1650"."""
    read = read_players(text, answers=Answers(answers))
    remarks.questions += read.questions
    if read.entries and not any(entry.rating for entry in read.entries) and not read.questions:
        raise ListError(_("This is not a rating list: nobody in it has a rating."))
    if read.problems:
        raise ListError(read.problems[0].message, remarks.questions)
    return [
        RatedPlayer(
            entry.name,
            entry.fide_id,
            entry.national_id.upper(),
            entry.federation,
            entry.sex,
            entry.title if entry.title in Player.TITLES else "",
            int(entry.birth_date[:4] or 0),
            entry.club,
            entry.rating or 0,
        )
        for entry in read.entries
    ]
