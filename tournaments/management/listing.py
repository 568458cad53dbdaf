"""The line that `demo`, `import` and `links` print for a tournament."""

from typing import Any

from tournaments.models import Link
from tournaments.models.tournament import BaseLink


def listing_line(link: Link) -> str:
    return line_of(link.tournament, link)


def line_of(opened: Any, link: BaseLink) -> str:
    """Slug, public path, the link's path and the name, with tabs between them."""
    # A tab or line break in a name would break the columns, and an escape could affect the
    # terminal.
    name = "".join(letter if letter.isprintable() else " " for letter in opened.name)
    return "\t".join((opened.slug, opened.get_absolute_url(), link.get_absolute_url(), name))
