"""The lines that `demo` and `import` print for a club."""

from collections.abc import Iterator

from containers.models import ContainerLink
from festivals.management.listing import container_line, new_lines
from festivals.models import FestivalLink


def new_club_lines(link: ContainerLink, *, with_all: bool) -> Iterator[str]:
    yield from new_lines(link, with_container=False)
    if with_all:
        tournaments = link.container.tournaments()
        events = FestivalLink.objects.filter(container__sections__tournament__in=tournaments)
        yield from map(container_line, [*events.distinct().order_by("pk"), link])
