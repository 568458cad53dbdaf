"""`chesshost import FILE`: a new tournament from a TRF or JSON file."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.actions.setup.imports import import_tournament
from tournaments.files import BadFileError, guessed_text, read_file
from tournaments.management.encodings import guess_warning
from tournaments.management.listing import listing_line
from tournaments.text.encodings import ENCODINGS
from tournaments.text.names import tidy

_MAX_MEGABYTES = 50  # room for 2,000 players over 99 rounds


class Command(BaseCommand):
    help = "Create a tournament from a TRF or JSON file, and print its links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="TRF, or ChessHost's JSON; - for standard input")
        parser.add_argument("--encoding", choices=ENCODINGS, help="of TRF that is not Unicode")

    def handle(self, *args: Any, **options: Any) -> None:
        self.import_data(_contents(options["file"]), options)

    def import_data(self, data: bytes, options: dict[str, Any]) -> None:
        encoding = options["encoding"] or ""
        try:
            imported = read_file(data, encoding)
        except BadFileError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(listing_line(import_tournament(imported.rows)))
        if not encoding and (guessed := guessed_text(data)):
            self.stderr.write(guess_warning(guessed.encoding, guessed.choices(), "--encoding "))
        for warning in imported.warnings:
            self.stderr.write(f"Warning: {warning}")


def _contents(name: str) -> bytes:
    max_bytes = _MAX_MEGABYTES * 1024 * 1024
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {tidy(name)}: {error.strerror}.") from error
    if len(data) > max_bytes:
        raise CommandError(f"The file is larger than {_MAX_MEGABYTES} MB.")
    return data
