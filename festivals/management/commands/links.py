from argparse import ArgumentParser
from typing import Any

from festivals.management.listing import add_all, event_line
from festivals.models import FestivalLink
from tournaments.management.commands import links
from tournaments.models import Link
from tournaments.text.names import tidy


class Command(links.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_all(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        events = FestivalLink.objects.filter(role=Link.Role.ORGANISER).select_related("container")
        if options["slug"] is not None:
            events = events.filter(container__slug=tidy(options["slug"]).lower())
        elif not options["all"]:
            events = events.none()
        if options["slug"] is None or not events:
            super().handle(*args, **options)
        for link in events.order_by("container_id"):
            self.stdout.write(event_line(link))
