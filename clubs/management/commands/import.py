from importlib import import_module
from typing import Any

from django.core.management.base import CommandError

from clubs.actions.imports import import_club
from clubs.files import read_club
from clubs.management.listing import new_club_lines
from tournaments.actions.write import RefusedError
from tournaments.files import BadFileError

_Base: Any = import_module("festivals.management.commands.import").Command


class Command(_Base):  # type: ignore[misc]  # its module's name is a keyword
    help = "Create a tournament, an event or a club from a TRF or JSON file, and print its links."

    def import_data(self, data: bytes, options: dict[str, Any]) -> None:
        try:
            if (club := read_club(data)) is None:
                super().import_data(data, options)
                return
            link = import_club(club)
        except (BadFileError, RefusedError) as error:
            raise CommandError(str(error)) from None
        for line in new_club_lines(link, with_all=options["all"]):
            self.stdout.write(line)
        if not options["all"]:
            self.stderr.write(f"`chesshost links {link.container.slug}` prints the club's link.")
        for warning in club.warnings:
            self.stderr.write(f"Warning: {warning}")
