"""A start that fails says why, in the system's language, and waits to be read."""

import os
import sqlite3
import tempfile
import traceback
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import Error as DatabaseFailure
from django.db import connection
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from chesshost import database, recovery, sqlite
from chesshost.launcher import language, window
from chesshost.launcher.errors import InUseError, OtherVersionError

_DISK = (OSError, sqlite3.Error, DatabaseFailure)
_FORESEEN = (*_DISK, CommandError, ImproperlyConfigured, InUseError, OtherVersionError)


def start_or_explain(arguments: list[str]) -> int:
    """Returns the exit status once the server has stopped."""
    backup = None
    while True:
        try:
            _start(arguments, backup)
            return 0
        except Exception as error:
            if not (backup := _explain(error)):
                return 1


def _start(arguments: list[str], backup: Path | None) -> None:
    django.setup()
    from chesshost.launcher.start import start

    with language.of_the_system():
        print(_("Starting ChessHost…"), end="\n\n")
    if backup:
        _put_back(backup)
    start(arguments)


def _put_back(backup: Path) -> None:
    from chesshost import backups

    connection.close()
    backups.restore(backup)
    with language.of_the_system():
        done = _("The backup has been put back. A link that you replaced since then works again.")
    print(window.wrap(done), end="\n\n")


def _explain(error: Exception) -> Path | None:
    """Returns a backup, if the organiser asks to have it put back."""
    with ExitStack() as stack:
        if not settings.configured:
            _set_up_for_translation(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(language.of_the_system())
        print(_("ChessHost could not start."), end="\n\n")
        backup = recovery.latest_sound_backup() if _is_lost(error) else None
        print(window.wrap(_advice(error, has_backup=bool(backup))), end="\n\n")
        if not isinstance(error, _FORESEEN):
            print("".join(traceback.format_exception(error)))
        elif str(error) and not backup:
            print(window.wrap(_("Details: %(cause)s") % {"cause": error}), end="\n\n")
        if backup:
            return backup[1] if _wants_backup(backup[0]) else None
        window.ask(_("Press Enter to close this window."))
        return None


def _set_up_for_translation(folder: str) -> None:
    """The settings did not load, and translating needs them: leave out what they failed on."""
    for name in ("DATABASE_URL", "CHESSHOST_PUBLIC_URL"):
        os.environ.pop(name, None)
    os.environ["CHESSHOST_DATA"] = folder
    django.setup()


def _is_lost(error: Exception) -> bool:
    return isinstance(error, recovery.LostDatabaseError) or sqlite.is_damage(error)


def _advice(error: Exception, *, has_backup: bool) -> str:
    if has_backup:
        return _("The file that holds your tournaments is missing or damaged.")
    if _is_lost(error):
        return _(
            "The file that holds your tournaments is missing or damaged, and there is no backup. "
            "To start again with no tournaments, rename the folder %(folder)s"
        ) % {"folder": settings.DATA_DIR}
    if isinstance(error, OtherVersionError | InUseError):
        return _(
            "Another version of ChessHost, or another program, is using your tournaments. "
            "Close its window, then start this one again."
        )
    if isinstance(error, database.NewerDatabaseError):
        return _("A newer ChessHost has opened your tournaments. Start that one instead.")
    if isinstance(error.__cause__ if isinstance(error, ImproperlyConfigured) else error, _DISK):
        return _(
            "ChessHost cannot use the folder for its data. "
            "Check that the disk has room, and that you may write to that folder."
        )
    return _("If the details do not help, unpack the whole download again, into a new folder.")


def _wants_backup(made: datetime) -> bool:
    question = _(
        "There is a backup from %(when)s. To put it back, type 1 and press Enter: anything entered "
        "since then will be missing. To close this window instead, press only Enter."
    )
    return window.ask(question % {"when": date_format(made, "DATETIME_FORMAT")}) == "1"
