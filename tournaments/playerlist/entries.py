"""From players' details as text to checked entries."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from tournaments.playerlist import details
from tournaments.playerlist.dates import day_comes_first, looks_like_date, read_birth_date
from tournaments.playerlist.limits import MAX_NAME_LENGTH
from tournaments.playerlist.ratings import is_blank, read_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, check_size, excerpt
from tournaments.playerlist.results import ListedPlayer, Role
from tournaments.text.identity import People
from tournaments.text.identity import name_key as name_key
from tournaments.text.names import fold


def checked_entries(records: list[RawPlayer], reading: ReadingState) -> list[ListedPlayer]:
    check_size(len(records))
    dates = {record.line: record.fields.get(Role.BIRTH_DATE, "") for record in records}
    day_first = day_comes_first(dates, reading)
    if details.m_means_woman({record.fields.get(Role.SEX, "") for record in records}):
        for record in records:
            if record.fields.get(Role.SEX, "").lower() == "m":
                record.fields[Role.SEX] = "w"
    entries = [_entry(record, day_first, reading) for record in records]
    _flag_duplicates(entries, reading)
    return entries


def _entry(record: RawPlayer, day_first: bool | None, reading: ReadingState) -> ListedPlayer:
    def detail(role: Role, read: Callable[[str], str] = str) -> str:
        text = record.fields.get(role, "")
        if len(text) > MAX_NAME_LENGTH:
            _too_long(record.line, text, reading)
            return ""
        try:
            # A team or a club may really be called "None" or "Unknown".
            empty = fold(text) in {"", "n/a"} if read is str else is_blank(text)
            return "" if empty else read(text)
        except ValueError:
            reading.add_problem(record.line, _detail_message(role) % {"text": excerpt(text)})
            return ""

    return ListedPlayer(
        line=record.line,
        name=_name(record, reading),
        rating=_rating(record, reading),
        club=detail(Role.CLUB),
        team=detail(Role.TEAM),
        title=detail(Role.TITLE, details.read_title),
        federation=detail(Role.FEDERATION, details.read_federation),
        fide_id=detail(Role.FIDE_ID, details.read_fide_id),
        sex=detail(Role.SEX, details.read_sex),
        birth_date=detail(Role.BIRTH_DATE, lambda text: read_birth_date(text, day_first)),
        tag=detail(Role.TAG),
    )


def _detail_message(role: Role) -> str:
    return {
        Role.TITLE: _("“%(text)s” is not a chess title. Write one such as FM, or remove it."),
        Role.FEDERATION: _("“%(text)s” is not a federation. Write its code, such as ENG."),
        Role.FIDE_ID: _("“%(text)s” is not a FIDE ID. Write all its digits, or remove it."),
        Role.SEX: _("“%(text)s” is not understood as a sex. Write M or F, or remove it."),
        Role.BIRTH_DATE: _("“%(text)s” is not a date of birth. Write it as 2012-04-23 or 2012."),
    }[role]


def _rating(record: RawPlayer, reading: ReadingState) -> int | None:
    text = record.fields.get(Role.RATING, "")
    try:
        return read_rating(text)
    except ValueError:
        reading.bad_rating(record.line, text)
        return None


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


def _flag_duplicates(entries: list[ListedPlayer], reading: ReadingState) -> None:
    seen = People[ListedPlayer]()
    for entry in entries:
        if entry.name and (first := seen.twin(entry)):
            message = _(
                "“%(name)s” is already on line %(first)d. Remove one or, if they are two people, "
                "tell them apart with an initial, or give each a club, an ID or a date of birth."
            )
            reading.add_problem(entry.line, message % {"name": entry.name, "first": first.line})
        elif first := seen.with_id(entry):
            if entry.fide_id and first.fide_id:
                twice = _("the FIDE ID %(id)s is already on line %(first)d. Correct one of them.")
                about = {"id": entry.fide_id, "first": first.line}
            else:
                twice = _("the ID %(id)s is already on line %(first)d. Correct one of them.")
                about = {"id": entry.national_id, "first": first.line}
            reading.add_problem(entry.line, twice % about)
        else:
            seen.add(entry)
