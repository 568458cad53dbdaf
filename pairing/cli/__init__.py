"""`python -m pairing`: the only part of the package that touches files or the terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pairing.cli.arguments import parse_arguments
from pairing.cli.console import CommandError, Exit, print_error, write_lines
from pairing.errors import NoLegalPairingError, PairingError, TooFewPlayersError

# A module of this package and its function. Importing takes longer than most tasks.
_TASKS = {
    "pair": ("rounds", "pair"),
    "check": ("rounds", "check"),
    "standings": ("tables", "rank"),
    "prizes": ("prizes", "award"),
    "ratings": ("ratings", "rate"),
    "generate": ("generator", "generate"),
    "berger": ("tables", "berger"),
}


def main(arguments: Sequence[str]) -> int:
    try:
        options = parse_arguments(arguments)
        if options.version:
            write_lines([f"ChessHost pairing {_version()}"])
        if not options.task:
            return Exit.DONE
        module, function = _TASKS[options.task]
        return int(getattr(import_module(f"pairing.cli.{module}"), function)(options))
    except CommandError as error:
        print_error(str(error))
        return error.code
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        # The reader closed the pipe. Redirect stdout, or Python reports the error again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.NO_ACCESS
    except Exception as error:  # a calling program needs a code and a line, not a traceback
        code = _exit_code(error)
        print_error((str(error) or repr(error)) if code else f"unexpected error: {error!r}")
        return code or Exit.UNEXPECTED


def _exit_code(error: Exception) -> Exit | None:
    from pairing.tiebreaks import TiebreakError
    from pairing.trf import TooLargeError, TrfError

    if isinstance(error, NoLegalPairingError | TooFewPlayersError):
        return Exit.NO_PAIRING_OR_DIFFERS
    if isinstance(error, TooLargeError | MemoryError):
        return Exit.TOO_LARGE
    if isinstance(error, PairingError | TrfError | TiebreakError):
        return Exit.BAD_REQUEST
    return None


def _version() -> str:
    from importlib import metadata  # slow to import, and rarely wanted

    try:
        return metadata.version("chesshost")
    except metadata.PackageNotFoundError:
        return "(not installed)"
