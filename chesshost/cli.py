"""The `chesshost` command: Django's own, with a short help and one-line errors."""

import io
import os
import sqlite3
import sys
from contextlib import ExitStack
from importlib.metadata import version

import django
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import Error as DatabaseFailure

from chesshost import database, recovery, sqlite

_COMMANDS = {
    "serve": "Start ChessHost, and print the address for phones",
    "demo": "Create one part-played tournament of each format",
    "import": "Create a tournament from a TRF or JSON file",
    "links": "Recover organiser links",
    "export": "Write a tournament as TRF, JSON, CSV or PGN",
    "players": "Show how a player list would be read",
    "ratings": "Load a rating list, or find players in it",
    "backup": "Copy the whole database to a file",
    "restore": "Replace the whole database with a backup",
}
_NEED_TABLES = {"demo", "import", "links", "export"}
_DJANGO_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--no-color",
    "--force-color",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "chesshost.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in every script, and a redirected file must not depend on the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The pipe was closed, as by `head`. This stops a second error at the final flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (CommandError, ImproperlyConfigured, DatabaseFailure, sqlite3.Error, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        print("chesshost:", " ".join(_explain(error).split()), file=sys.stderr)
        sys.exit(getattr(error, "returncode", 1))


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        case [] | ["help" | "-h" | "--help"]:
            print("Usage: chesshost COMMAND [--help]\n")
            print("\n".join(f"  {name:9}{summary}" for name, summary in _COMMANDS.items()))
        case ["version" | "--version"]:
            print("ChessHost", version("chesshost"))
        case ["help", name]:
            _run(name, ["--help"])
        case [name, *rest]:
            _run(name, rest)


def _run(name: str, arguments: list[str]) -> None:
    django.setup()
    app = management.get_commands().get(name)
    if app is None:
        raise CommandError(f"There is no command {name!r}. Choose from: {', '.join(_COMMANDS)}.")
    command = management.load_command_class(app, name)
    if name not in _COMMANDS:
        if name == "migrate":
            database.prepare_to_migrate()
        command.run_from_argv(["chesshost", name, *arguments])
        return
    command.suppressed_base_arguments = _DJANGO_OPTIONS
    command.requires_system_checks = []
    # A parser created directly raises CommandError instead of printing its usage and exiting.
    options = vars(command.create_parser("chesshost", name).parse_args(arguments))
    with ExitStack() as stack:
        if name in _NEED_TABLES:
            stack.enter_context(database.in_use())
            database.migrate()
        command.execute(*options.pop("args", ()), **options)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    if not isinstance(error, DatabaseFailure | sqlite3.Error):
        return str(error).removeprefix("Error: ")
    cause = error.__cause__ or error
    if not isinstance(cause, sqlite3.Error):
        advice = "Check DATABASE_URL, and that PostgreSQL is running."
    elif sqlite.is_damage(cause):
        advice = f"It is damaged. {recovery.restore_advice()}"
    else:
        advice = "Check that the disk has room and that you may write to the data folder."
    return f"Cannot use the database ({error}). {advice}"
