"""A loaded list: one SQLite file that is written once, and after that only read.

A new list gets a new file, and the latest counts. Windows could not replace a file while a search
has it open.
"""

from __future__ import annotations

import json
import logging
import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from tournaments.ratinglists.players import Kind, RatedPlayer, spellings_of, words_of

MOST_NAMESAKES = 100
_MOST_WORDS = 8
_LONGEST_TEXT = 200
_ID = re.compile(r"(?:(?:FIDE|ID)[ :]*)*(\S*\d\S*)")
_COLUMNS = ", ".join(RatedPlayer._fields)
_ROW_BITS = 26
_log = logging.getLogger(__name__)

_TABLES = f"""
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;
    CREATE TABLE about (json);
    CREATE TABLE players ({_COLUMNS}, words);
    CREATE VIRTUAL TABLE names USING fts5(
        words, content='', detail=none, columnsize=0, tokenize=ascii, prefix='1 2 3'
    );
"""
_INDEXES = (
    "CREATE INDEX by_fide_id ON players (fide_id) WHERE fide_id != ''",
    "CREATE INDEX by_national_id ON players (national_id) WHERE national_id != ''",
    "CREATE INDEX by_words ON players (words)",
    # The search index runs from the highest rating down, so a search can stop at its first few.
    f"""INSERT INTO names (rowid, words)
        SELECT ((9999 - max(standard, rapid, blitz)) << {_ROW_BITS}) + rowid, words
        FROM players ORDER BY 1""",
    "INSERT INTO names (names) VALUES ('optimize')",
)


class Publisher(TextChoices):
    FIDE = "fide", gettext_lazy("FIDE’s list")
    NATIONAL = "national", gettext_lazy("National list")


@dataclass(frozen=True)
class RatingList:
    path: Path
    publisher: Publisher
    file_name: str  # of the file that it was loaded from
    loaded_at: datetime
    count: int
    kinds: tuple[Kind, ...]  # those that anyone has a rating of

    def usable_kind(self, kind: Kind) -> Kind:
        """A list of one kind has only that to give."""
        if kind in self.kinds or not self.kinds:
            return kind
        return self.kinds[0]

    def with_fide_id(self, number: str) -> list[RatedPlayer]:
        return self._players("WHERE fide_id = ? AND fide_id != ''", number.lstrip("0"))

    def with_national_id(self, number: str) -> list[RatedPlayer]:
        return self._players("WHERE national_id = ? AND national_id != ''", number.upper())

    def named(self, name: str) -> list[RatedPlayer]:
        """Those with exactly these words, in any order. The highest rated come first."""
        spellings = [" ".join(words) for words in spellings_of(name[:_LONGEST_TEXT])]
        where = "WHERE words IN (?, ?) ORDER BY max(standard, rapid, blitz) DESC"
        return self._players(where, spellings[0], spellings[-1])

    def with_words(self, name: str, most: int, *, partial: bool = False) -> list[RatedPlayer]:
        """Those with at least these words or, if `partial`, with words that begin so."""
        star = "*" if partial else ""
        query = " OR ".join(
            "(" + " AND ".join(f'"{word}"{star}' for word in words[:_MOST_WORDS]) + ")"
            for words in spellings_of(name[:_LONGEST_TEXT])
            if words
        )
        join = f"""JOIN (SELECT rowid AS place FROM names WHERE names MATCH ? LIMIT ?)
            ON players.rowid = place & {2**_ROW_BITS - 1} ORDER BY place"""
        return self._players(join, query, most, most=most) if query else []

    def search(self, text: str, most: int) -> list[RatedPlayer]:
        """By ID or by name: whole names first, then whole words, then their beginnings."""
        found: list[RatedPlayer] = []
        if number := _ID.fullmatch(text[:_LONGEST_TEXT].strip().upper()):
            found += self.with_national_id(number[1]) + self.with_fide_id(number[1])
        found += self.named(text) + self.with_words(text, most)
        if len(set(found)) < most:  # slowest for the commonest names, which have no need of it
            found += self.with_words(text, most, partial=True)
        return list(dict.fromkeys(found))[:most]

    def _players(self, clauses: str, *values: Any, most: int = MOST_NAMESAKES) -> list[RatedPlayer]:
        query = f"SELECT {_COLUMNS} FROM players {clauses} LIMIT {most}"
        return [RatedPlayer(*row) for row in _rows(self.path, query, values)]


def folder() -> Path:
    return Path(settings.DATA_DIR) / "rating-lists"


def loaded_lists() -> list[RatingList]:
    """At most one of each publisher, FIDE's first."""
    latest = (path for publisher in Publisher for path in _files(folder(), publisher)[-1:])
    return [found for path in latest if (found := _described(path))]


def remove(publisher: Publisher) -> None:
    _remove(_files(folder(), publisher))


def forget_searches() -> None:
    _cached_rows.cache_clear()


def write(
    part: Path,
    players: Iterable[RatedPlayer],
    file_name: str,
    on_indexing: Callable[[float], None],
) -> int:
    """Writes a whole list to the new file `part`, and returns how many players it has."""
    with closing(sqlite3.connect(part)) as database:
        database.executescript(_TABLES)
        marks = ", ".join("?" * (len(RatedPlayer._fields) + 1))
        rows = ((*player, " ".join(words_of(player.name))) for player in players)
        database.executemany(f"INSERT INTO players VALUES ({marks})", rows)
        for done, statement in enumerate(_INDEXES):
            on_indexing(done / len(_INDEXES))
            database.execute(statement)
        summary = "SELECT count(*), max(standard), max(rapid), max(blitz) FROM players"
        count, *highest = database.execute(summary).fetchone()
        kinds = [kind for kind, rating in zip(Kind, highest, strict=True) if rating]
        about = {"file_name": file_name, "at": time.time(), "count": count, "kinds": kinds}
        database.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])
        database.commit()
    return int(count)


def put_in_place(part: Path, publisher: Publisher) -> Path:
    """Makes a finished file the current list, so that a power cut leaves it or the old one."""
    with part.open("r+b") as file:
        os.fsync(file.fileno())
    older = _files(part.parent, publisher)
    # Later than any other even if the clock was put back, and never a name that was used before.
    number = max([time.time_ns(), *(int(path.stem.partition("-")[2]) + 1 for path in older)])
    current = part.replace(part.with_name(f"{publisher}-{number:020}.sqlite3"))
    _remove(older)
    return current


def _files(within: Path, publisher: Publisher) -> list[Path]:
    return sorted(within.glob(f"{publisher}-{'[0-9]' * 20}.sqlite3"))


def _remove(paths: Sequence[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # On Windows a search may have it open. The next load removes it.
            path.unlink()


def _described(path: Path) -> RatingList | None:
    for (text,) in _rows(path, "SELECT json FROM about", ()):
        about = json.loads(text)
        return RatingList(
            path,
            Publisher(path.stem.partition("-")[0]),
            about["file_name"],
            datetime.fromtimestamp(about["at"], UTC),
            about["count"],
            tuple(map(Kind, about["kinds"])),
        )
    return None


def _rows(path: Path, query: str, values: tuple[Any, ...]) -> Sequence[Any]:
    """A damaged list finds nobody: it must not keep anyone from entering players."""
    try:
        return _cached_rows(path, query, values)
    except sqlite3.Error as error:
        _log.warning("The rating list %s cannot be read (%s). Load it again.", path.name, error)
        return ()


@lru_cache(maxsize=4096)  # A pasted list is looked up again at every key press.
def _cached_rows(path: Path, query: str, values: tuple[Any, ...]) -> Sequence[Any]:
    address = f"file:{quote(str(path))}?mode=ro&immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute(query, values).fetchall()
