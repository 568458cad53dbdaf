"""The line that `demo`, `import` and `links` print for a tournament."""

from tournaments.models import Link


def listing_line(link: Link) -> str:
    """Slug, public path, the link's path and the name, with tabs between them."""
    tournament = link.tournament
    # A tab or line break in a name would break the columns, and an escape could affect the
    # terminal.
    name = "".join(letter if letter.isprintable() else " " for letter in tournament.name)
    return "\t".join(
        (tournament.slug, tournament.get_absolute_url(), link.get_absolute_url(), name)
    )
