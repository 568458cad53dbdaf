from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from chesshost import backups


class Command(BaseCommand):
    help = "Replace the whole database with a backup, keeping the old one. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `chesshost backup`")

    def handle(self, *, file: Path, **options: Any) -> None:
        kept = backups.restore(file)
        self.stdout.write(f"Restored from {file}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}")
        self.stdout.write(
            "Warning: links revoked since that backup work again, and newer links do not. "
            "`chesshost links` shows the organiser links; replace any that should not work."
        )
