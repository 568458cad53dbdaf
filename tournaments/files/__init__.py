"""Whole tournaments in and out, as ChessHost's own JSON and as FIDE's TRF.

Both readers build the same unsaved rows, which pass the same checks before anything is stored.
"""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.event import Event
from tournaments.event.size import games_to_draw, too_many_games
from tournaments.files.assembly import BadFileError, Imported
from tournaments.files.json.reader import read_json
from tournaments.files.json.writer import write_json
from tournaments.files.trf.reader import read_report
from tournaments.files.trf.writer import Part, parts
from tournaments.text.encodings import Decoded, decode

__all__ = ["BadFileError", "Imported", "Part", "guessed_text", "parts", "read_file", "write_json"]

_BLANKS = "\ufeff \t\r\n"


def read_file(data: bytes, encoding: str = "") -> Imported:
    """Tells the two formats apart by their contents. Raises `BadFileError`, and nothing else.

    `encoding` replaces the guess for a TRF file that is not Unicode.
    """
    if data.startswith(b"SQLite format"):
        raise BadFileError(_("This is a backup of a whole database, for “chesshost restore”."))
    decoded = decode(data)
    if not decoded.text.lstrip(_BLANKS):
        raise BadFileError(_("The file is empty."))
    if _is_json(decoded.text):
        return _with_size_warning(read_json(data))
    return _with_size_warning(read_report(decoded.read_as(encoding or decoded.encoding)))


def _with_size_warning(imported: Imported) -> Imported:
    """What has been played always comes in whole, even if no more of it can be drawn."""
    too_many = too_many_games(games_to_draw(Event(imported.rows).phase))
    if not too_many or imported.rows.tournament.finished:
        return imported
    warning = _("Everything is imported, but no more rounds can be drawn. %(why)s")
    return replace(imported, warnings=[warning % {"why": too_many}, *imported.warnings])


def guessed_text(data: bytes) -> Decoded | None:
    """The text of a TRF file whose encoding had to be guessed. None for any other file."""
    decoded = decode(data)
    return decoded if decoded.encoding and not _is_json(decoded.text) else None


def _is_json(text: str) -> bool:
    return text.lstrip(_BLANKS).startswith(("{", "[")) or '"format":' in text
