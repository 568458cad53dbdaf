"""Whole tournaments in and out, as ChessHost's own JSON and as FIDE's TRF.

Both readers build the same unsaved rows, which pass the same checks before anything is stored.
"""

from django.utils.translation import gettext as _

from pairing.trf.source import decode
from tournaments.files.assembly import BadFileError, Imported
from tournaments.files.json.reader import read_json
from tournaments.files.json.writer import write_json
from tournaments.files.trf.reader import read_report
from tournaments.files.trf.writer import Part, parts

__all__ = ["BadFileError", "Imported", "Part", "parts", "read_file", "write_json"]


def read_file(data: bytes) -> Imported:
    """Tells the two formats apart by their contents. Raises `BadFileError`, and nothing else."""
    if data.startswith(b"SQLite format"):
        raise BadFileError(_("This is a backup of a whole database, for “chesshost restore”."))
    text = decode(data).lstrip("\ufeff \t\r\n")
    if not text:
        raise BadFileError(_("The file is empty."))
    return read_json(data) if text[0] in "{[" or '"format":' in text else read_report(data)
