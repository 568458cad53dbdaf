"""The sheets of an XLSX, XLS or ODS file, as tab-separated text."""

import io
import json
import re
import subprocess
import sys
import zipfile

from django.utils.translation import gettext as _

from tournaments.playerlist import workbook_process
from tournaments.playerlist.limits import MAX_BYTES, MAX_CELLS, MAX_UNPACKED_BYTES
from tournaments.playerlist.results import UnreadableListError
from tournaments.text.localised import grouped

_ZIP = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_SECONDS = 20
_OUT_OF_MEMORY = re.compile(rb"memory|limit exceeded", re.IGNORECASE)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read_sheets(data: bytes) -> list[tuple[str, str]]:
    """The name and text of each visible sheet that holds anything. Row n is line n."""
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise _too_large()
    command = [sys.executable, "-P", workbook_process.__file__, str(MAX_CELLS), str(MAX_BYTES)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    except OSError as error:
        message = _("The workbook could not be opened (%(cause)s). Paste its cells instead.")
        raise UnreadableListError(message % {"cause": error.strerror}) from error
    if done.returncode == workbook_process.TOO_LARGE or _OUT_OF_MEMORY.search(done.stderr):
        raise _too_large()
    if done.returncode == workbook_process.HAS_PASSWORD:
        raise UnreadableListError(_("This workbook has a password. Save a copy without it."))
    if done.returncode == workbook_process.NO_READER:
        raise UnreadableListError(
            _("Workbooks cannot be read on this computer. Save it as CSV, or paste its cells.")
        )
    if done.returncode:
        raise _damaged()
    return [(name, text) for name, text in json.loads(done.stdout) if text.strip()]


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError) as error:
        raise _damaged() from error


def _too_large() -> UnreadableListError:
    message = _(
        "This workbook is too large: the limits are %(size)d MB unpacked and %(cells)s cells. "
        "Copy just the players to a new workbook, or paste them."
    )
    return UnreadableListError(
        message % {"size": MAX_UNPACKED_BYTES >> 20, "cells": grouped(MAX_CELLS)}
    )


def _damaged() -> UnreadableListError:
    return UnreadableListError(
        _(
            "This file is damaged, or is not an XLSX, XLS or ODS workbook. "
            "Save it again as XLSX or CSV, or paste the players."
        )
    )
