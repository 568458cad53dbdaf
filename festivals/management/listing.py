"""The lines that `demo`, `import` and `links` print for an event."""

from argparse import ArgumentParser
from collections.abc import Iterator

from containers.models import ContainerLink
from tournaments.management.listing import line_of, listing_line
from tournaments.models import Link


def add_all(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="print events and clubs as well")


def container_line(link: ContainerLink) -> str:
    return line_of(link.container, link)


def new_lines(link: ContainerLink, *, with_container: bool) -> Iterator[str]:
    sections = Link.objects.filter(tournament__in=link.container.tournaments())
    yield from map(listing_line, sections.order_by("tournament_id"))
    if with_container:
        yield container_line(link)
