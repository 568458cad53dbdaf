from argparse import ArgumentParser
from typing import Any

from festivals.management.listing import add_all, container_line
from festivals.models import FestivalLink
from tournaments.management.commands import links
from tournaments.models import Link
from tournaments.text.names import tidy


class Command(links.Command):
    link_models: tuple[Any, ...] = (FestivalLink,)  # each a ContainerLink

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_all(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        slug, found = options["slug"], []
        for model in self.link_models if options["all"] or slug is not None else ():
            own = model._default_manager.filter(role=Link.Role.ORGANISER)
            if slug is not None:
                own = own.filter(container__slug=tidy(slug).lower())
            found += list(own.select_related("container").order_by("container_id"))
        if slug is None or not found:
            super().handle(*args, **options)
        for link in found:
            self.stdout.write(container_line(link))
