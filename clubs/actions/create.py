"""Creating a club."""

from collections.abc import Sequence

from clubs.models import Club, Member
from containers.models import ContainerLink
from containers.write import creating
from tournaments.text.phrases import Phrase


def create(club: Club, members: Sequence[Member]) -> ContainerLink:
    """Saves the unsaved rows given, and returns the organiser's link."""
    with creating(club, "create") as (write, link):
        for member in members:
            member.club_id = club.pk
        write.create_all(members)
        club.require_consistent()
        write.summary = Phrase("club-created")
    return link
