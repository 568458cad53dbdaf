from typing import Any

from django.core.management.base import CommandError

from festivals.files import write_event
from festivals.models import Festival
from festivals.overview import load_overview
from tournaments.management.commands import export
from tournaments.text.names import tidy


class Command(export.Command):
    help = "Write a tournament, or an event as JSON, to standard output."

    def handle(self, *args: Any, **options: Any) -> None:
        festival = Festival.objects.filter(slug=tidy(options["slug"]).lower()).first()
        if festival is None:
            super().handle(*args, **options)
        elif options["format"] != "json" or options["part"] is not None:
            raise CommandError(
                "An event goes out whole, as --format json. For the others, name a section: "
                "`chesshost links` lists them."
            )
        elif festival.deleted_at:
            raise CommandError("This event is deleted. Restore it at its desk first.")
        else:
            self.stdout.write(write_event(load_overview(festival)), ending="")
