"""The tournament that a command names."""

from django.core.management.base import CommandError

from tournaments.models import Tournament
from tournaments.text.names import tidy


def find_tournament(slug: str) -> Tournament:
    """The tournament with this slug, even a deleted one, so that it can still be exported."""
    tournament = Tournament.objects.filter(slug=tidy(slug).lower()).first()
    if tournament is None:
        raise CommandError(
            f"There is no tournament {tidy(slug)[:40]!r}. `chesshost links` lists them all."
        )
    return tournament
