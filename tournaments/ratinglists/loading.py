"""Loading a file as the current list. Whatever goes wrong, the list before it stays."""

import io
import sqlite3
import zipfile
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournaments.playerlist import Question
from tournaments.ratinglists import fide, national, store
from tournaments.ratinglists.players import RatedPlayer
from tournaments.ratinglists.reading import ListError, Remarks
from tournaments.ratinglists.store import Publisher
from tournaments.text.names import tidy

MAX_BYTES = 500 * 1024 * 1024  # of a file as it arrives
_MOST_UNPACKED = 1024 * 1024 * 1024
_HEAD_BYTES = 8192
_LONGEST_LINE = 1000
_READING_SHARE = 0.6  # of the time; the indexes take the rest
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}

OnProgress = Callable[[float], None]  # the share that is done


@dataclass(frozen=True)
class Loaded:
    publisher: Publisher
    count: int
    notes: list[str]
    questions: list[Question]  # what had to be assumed, each with its answer


@contextmanager
def only_load(folder: Path) -> Iterator[None]:
    """One list is loaded at a time. Afterwards its scratch files go, as do a killed load's."""
    try:
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "loading.lock", timeout=0):
            _remove_parts(folder)
            try:
                yield
            finally:
                _remove_parts(folder)
    except Timeout:
        raise ListError(_("Another list is being loaded. Try again when it is done.")) from None
    except (OSError, sqlite3.Error) as error:
        message = _("The list could not be stored (%(cause)s). Check that the disk has room.")
        raise ListError(message % {"cause": getattr(error, "strerror", None) or error}) from error


def load(
    file: IO[bytes],
    file_name: str,
    folder: Path,
    answers: Mapping[str, str],
    on_progress: OnProgress,
    *,
    only_fide: bool = False,
) -> Loaded:
    """Call it inside `only_load`. Raises ListError."""
    remarks, part = Remarks(), folder / "list.part"
    file_name = tidy(file_name)[:100]

    def on_reading(done: float) -> None:
        on_progress(done * _READING_SHARE)

    def on_indexing(done: float) -> None:
        on_progress(_READING_SHARE + done * (1 - _READING_SHARE))

    try:
        with _unpacked(file) as (stream, inner_name, size):
            text = _as_text(stream)
            head = _plain_spaces(text.read(_HEAD_BYTES))
            text.seek(0)
            publisher = _publisher(head, only_fide=only_fide)
            players: Iterator[RatedPlayer]
            if publisher is Publisher.FIDE:
                lines = _lines(text, lambda: on_reading(stream.tell() / size))
                players = fide.read_fide(lines, f"{inner_name} {file_name}", answers, remarks)
            else:
                data = stream.read(national.MAX_BYTES + 1)
                players = national.read_national(data, answers, remarks, on_reading)
            count = store.write(part, players, file_name, on_indexing)
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError) as error:
        raise ListError(_("This file is damaged or cut short. Download it again.")) from error
    if not count:
        raise ListError(_("There are no players in this file."))
    store.put_in_place(part, publisher)
    return Loaded(publisher, count, remarks.notes, remarks.questions)


@contextmanager
def _unpacked(file: IO[bytes]) -> Iterator[tuple[IO[bytes], str, int]]:
    """The list, its name if it is in a ZIP, and its size. Of several files it is the largest."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if file.read(2) == b"PK" and file.read(1) in b"\x03\x05":
        with zipfile.ZipFile(file) as archive:
            if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                member = _largest(archive)
                with archive.open(member) as stream:
                    yield stream, PurePosixPath(member.filename).name, member.file_size
                return
    file.seek(0)
    yield file, "", size


def _largest(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [each for each in archive.infolist() if "__MACOSX" not in each.filename]
    member = max(members, key=lambda each: each.file_size, default=None)
    if member is None:
        raise ListError(_("There are no players in this file."))
    if member.flag_bits & 1:
        raise ListError(_("This ZIP has a password. Unpack it, and load what is in it."))
    if member.file_size > _MOST_UNPACKED and not member.filename.endswith(".xml"):
        raise ListError(_("This ZIP holds more than 1 GB, which no rating list does."))
    return member


def _as_text(stream: IO[bytes]) -> io.TextIOWrapper:
    """FIDE writes ASCII. A text editor may have saved it again, with a byte-order mark."""
    is_wide = stream.read(2) in (BOM_UTF16_LE, BOM_UTF16_BE)
    stream.seek(0)
    return io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", "surrogateescape")


def _publisher(head: str, *, only_fide: bool) -> Publisher:
    if fide.HEADER.search(head):
        return Publisher.FIDE
    if "<playerslist" in head:
        raise ListError(
            _("This is FIDE’s list as XML. Take the one in TXT format instead: players_list.zip.")
        )
    if only_fide:
        raise ListError(
            _("What arrived is not FIDE’s list. The Wi-Fi may want you to log in first.")
        )
    if fide.LINE.search(head):
        raise ListError(
            _("This looks like FIDE’s list without its line of headings. Load the file as it came.")
        )
    return Publisher.NATIONAL


def _lines(text: IO[str], tell_progress: Callable[[], None]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), "")):
        if number % 20_000 == 0:
            tell_progress()
        yield line if line.isascii() else _plain_spaces(line)


def _plain_spaces(text: str) -> str:
    """A word processor or a web page pads with no-break spaces, in UTF-8 or in Latin-1."""
    return text.replace("\xa0", " ").replace("\udca0", " ")


def _remove_parts(folder: Path) -> None:
    for part in folder.glob("*.part"):
        with suppress(OSError):
            part.unlink()
