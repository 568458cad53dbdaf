"""Making a tournament the club's."""

from clubs.actions.short_names import shorten_names
from clubs.models import Club, Tie
from containers.write import ContainerWrite, refresh_pages
from tournaments.models import Tournament


def join(
    write: ContainerWrite[Club],
    tournament: Tournament,
    *,
    rated: bool = True,
    by_club_rating: bool = False,
) -> Tie:
    """Every tournament comes into a club through here."""
    tie = write.create(
        Tie(
            club_id=write.container.pk,
            tournament_id=tournament.pk,
            rated=rated,
            by_club_rating=by_club_rating,
        )
    )
    shorten_names(write, tournament)
    write.container.require_consistent()
    refresh_pages([tournament])
    return tie
