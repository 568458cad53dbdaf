"""From players' details as text to checked entries."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from tournaments.playerlist import details
from tournaments.playerlist.dates import day_comes_first, looks_like_date, read_birth_date
from tournaments.playerlist.ids import with_names_for_ids
from tournaments.playerlist.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from tournaments.playerlist.ratings import is_blank, likely_ratings, read_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, check_size, excerpt, key_of
from tournaments.playerlist.remarks import is_status
from tournaments.playerlist.repeats import without_repeats
from tournaments.playerlist.results import ListedPlayer, Role
from tournaments.playerlist.sexes import settle_sex_letters
from tournaments.text.clubs import club_key
from tournaments.text.names import fold

_PUBLISHED = (Role.NAME, Role.CLUB, Role.TEAM, Role.TAG, Role.SECTION)


def checked_entries(records: list[RawPlayer], reading: ReadingState) -> list[ListedPlayer]:
    check_size(len(records))
    records = with_names_for_ids(records, reading)
    dates = {record.line: record.fields.get(Role.BIRTH_DATE, "") for record in records}
    day_first = day_comes_first(dates, reading)
    settle_sex_letters(records, reading)
    _hold_back_contacts(records, reading)
    _spell_clubs_alike(records)
    return without_repeats([_entry(record, day_first, reading) for record in records], reading)


def _hold_back_contacts(records: list[RawPlayer], reading: ReadingState) -> None:
    notice = _("An e-mail address or phone number under “%(role)s” is held back.")
    for record in records:
        for role in _PUBLISHED:
            text = record.fields.get(role, "")
            plain = details.without_contacts(text)
            if plain != text and (plain or role not in {Role.NAME, Role.TEAM}):
                record.fields[role] = plain
                reading.guesses.append((record.line, notice % {"role": role.label}))


def _spell_clubs_alike(records: list[RawPlayer]) -> None:
    """St Mary's and St. Mary’s are one school, spelled as it is first."""
    spellings: dict[str, str] = {}
    for record in records:
        if club := record.fields.get(Role.CLUB):
            record.fields[Role.CLUB] = spellings.setdefault(club_key(club), club)


def _entry(record: RawPlayer, day_first: bool | None, reading: ReadingState) -> ListedPlayer:
    def detail(role: Role, read: Callable[[str], str] = str) -> str:
        text = record.fields.get(role, "")
        if len(text) > MAX_NAME_LENGTH and read is str:
            _too_long(record.line, text, reading)
            return ""
        try:
            # A team or a club may really be called "None" or "Unknown".
            empty = fold(text) in {"", "n/a"} if read is str else is_blank(text)
            return "" if empty else read(text)
        except ValueError:
            _unreadable(record.line, role, text, reading)
            return ""

    if reading.teams:
        detail(Role.BOARD, _checked_board)
    return ListedPlayer(
        line=record.line,
        name=_name(record, reading),
        rating=_rating(record, Role.RATING, reading)
        or _rating(record, Role.SECOND_RATING, reading),
        club=detail(Role.CLUB),
        team=detail(Role.TEAM),
        title=detail(Role.TITLE, details.read_title),
        federation=detail(Role.FEDERATION, details.read_federation),
        fide_id=detail(Role.FIDE_ID, details.read_fide_id),
        sex=detail(Role.SEX, details.read_sex),
        birth_date=detail(Role.BIRTH_DATE, lambda text: read_birth_date(text, day_first)),
        tag=_without_zero_fraction(detail(Role.TAG)),
        age=detail(Role.AGE, details.read_age),
        section=_without_zero_fraction(detail(Role.SECTION)),
        national_id=detail(Role.NATIONAL_ID, details.read_national_id),
        paid=detail(Role.PAID, details.read_paid),
        note=_note(record, reading),
        block=reading.block_of(record.line),
        key=record.key,
    )


def _checked_board(text: str) -> str:
    """A board without a number puts its player last, as only a reserve (R, Res. 2) should be."""
    word = text.rstrip("0123456789. ")
    is_reserve = (len(word) <= 3 and word.isalpha()) or is_status(word)
    if details.board_number(text) is None and not is_reserve:
        raise ValueError(text)
    return text


def _without_zero_fraction(label: str) -> str:
    """Some programs export class 3 as 3.0."""
    return found[1] if (found := re.fullmatch(r"([0-9]+)[.,]00?", label)) else label


def _unreadable(line: int, role: Role, text: str, reading: ReadingState) -> None:
    """A detail that a rating report needs is asked about, once for each wording."""
    question = {
        Role.FEDERATION: _("“%(text)s” is not a federation. Write its code, such as ENG."),
        Role.FIDE_ID: _("“%(text)s” is not a FIDE ID. Write all its digits, or remove it."),
        Role.SEX: _("“%(text)s” is not understood as a sex. Write M or F, or remove it."),
        Role.BIRTH_DATE: _("“%(text)s” is not a date of birth. Write it as 2012-04-23 or 2012."),
    }.get(role)
    about = {"text": excerpt(text), "role": role.label}
    if question:
        reading.ask(key_of(role, text), line, question % about, {"empty": _("Leave it empty")})
    elif role is Role.TITLE:
        reading.guesses.append(
            (line, _("“%(text)s” is not a FIDE title, and is left out.") % about)
        )
    else:
        notice = _("“%(text)s” is not understood as “%(role)s”, and is left out.")
        reading.guesses.append((line, notice % about))


def _note(record: RawPlayer, reading: ReadingState) -> str:
    note = record.fields.get(Role.NOTE, "")
    if len(note) <= MAX_NOTE_LENGTH:
        return "" if is_blank(note) else note
    notice = _("The note is cut to %(limit)d characters.") % {"limit": MAX_NOTE_LENGTH}
    reading.guesses.append((record.line, notice))
    return note[: MAX_NOTE_LENGTH - 1] + "…"


def _rating(record: RawPlayer, role: Role, reading: ReadingState) -> int | None:
    """What is no rating is asked about, once for each wording."""
    text = record.fields.get(role, "")
    try:
        rating = read_rating(text) if text else None
        if not (record.rating_is_doubtful and text):
            return rating
    except ValueError:
        pass
    question = _("“%(text)s” is not a rating. Write a number such as 1650, or remove it.")
    choices = {"unrated": _("Unrated")} | {str(n): str(n) for n in likely_ratings(text)}
    asked = question % {"text": excerpt(text)}
    answer = reading.ask(key_of(Role.RATING, text), record.line, asked, choices)
    return int(answer) if answer.isdecimal() else None


def _name(record: RawPlayer, reading: ReadingState) -> str:
    name = record.fields.get(Role.NAME, "")
    if len(name) > MAX_NAME_LENGTH:
        _too_long(record.line, name, reading)
    elif fault := _name_fault(name):
        reading.add_problem(record.line, fault % {"text": excerpt(name)})
    return name[:MAX_NAME_LENGTH]


def _name_fault(name: str) -> str:
    if not name:
        return _("the name is missing. Add it, or delete the line.")
    if "\ufffd" in name or re.search(r"[^\W\d]\?+[^\W\d]|\?\?+ \?\?", name):
        return _("letters in “%(text)s” were lost when the list was saved. Type them again.")
    if name.startswith('"') and name.count('"') == 1:
        return _("the quotation mark in %(text)s is never closed. Close it, or remove it.")
    if (
        re.fullmatch(r"[\d.,:/ ]+|[-?]+|#[A-Z/0]+[!?]|#N/A", name)
        or details.EMAIL.fullmatch(name)
        or (looks_like_date(name) and name[0].isdigit())
    ):
        return _("“%(text)s” is not a name. Write the player's name, or delete the line.")
    return ""


def _too_long(line: int, text: str, reading: ReadingState) -> None:
    message = _("“%(text)s” is longer than %(limit)d characters. Shorten it.")
    reading.add_problem(line, message % {"text": excerpt(text), "limit": MAX_NAME_LENGTH})
