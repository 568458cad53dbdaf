from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.core.management.base import CommandError

from festivals.actions.create import import_event
from festivals.files import read_event
from festivals.management.listing import add_all, new_lines
from tournaments.actions.write import RefusedError
from tournaments.files import BadFileError

_Base: Any = import_module("tournaments.management.commands.import").Command


class Command(_Base):  # type: ignore[misc]  # its module's name is a keyword
    help = "Create a tournament or an event from a TRF or JSON file, and print its links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_all(parser)

    def import_data(self, data: bytes, options: dict[str, Any]) -> None:
        try:
            if (event := read_event(data)) is None:
                super().import_data(data, options)
                return
            link = import_event(event)
        except (BadFileError, RefusedError) as error:
            raise CommandError(str(error)) from None
        for line in new_lines(link, with_container=options["all"]):
            self.stdout.write(line)
        for warning in event.warnings:
            self.stderr.write(f"Warning: {warning}")
