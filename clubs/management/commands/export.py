from typing import Any

from django.core.management.base import CommandError

from clubs.files import write_club
from clubs.models import Club
from festivals.management.commands import export
from tournaments.text.names import tidy


class Command(export.Command):
    help = "Write a tournament, or an event or a club as JSON, to standard output."

    def handle(self, *args: Any, **options: Any) -> None:
        club = Club.objects.filter(slug=tidy(options["slug"]).lower()).first()
        if club is None:
            super().handle(*args, **options)
        elif options["format"] != "json" or options["part"] is not None:
            raise CommandError(
                "A club goes out whole, as --format json. For the others, name a tournament: "
                "`chesshost links` lists them."
            )
        elif club.deleted_at:
            raise CommandError("This club is deleted. Restore it at its desk first.")
        else:
            self.stdout.write(write_club(club), ending="")
