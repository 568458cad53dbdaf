"""Who may use a club's routes, and what its tournaments' own pages say of the club."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse

from clubs.belonging import club_of
from clubs.models import Club, ClubLink
from containers.access import Access, ContainerDesk
from festivals.models import FestivalLink
from festivals.overview import festival_of
from tournaments.models import Tournament
from tournaments.models.tournament import BaseLink
from tournaments.web.above import Place


class Desk(ContainerDesk[Club]):
    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        return super().page(template, status, **{"club": self.container} | context)


class _Access(Access[Club]):
    desk_class = Desk

    def public_data(self, container: Club) -> str:
        return container.name

    def place_of(self, tournament: Tournament, held: Sequence[BaseLink]) -> Place | None:
        """A section leads up to its event, unless only the club's link opens it."""
        if (club := club_of(tournament)) is None:
            return None
        kinds = {type(link) for link in held}
        if ClubLink in kinds and FestivalLink not in kinds:
            return Place(club.name, club.url())
        return None if festival_of(tournament) else Place(club.name, club.get_absolute_url())


access = _Access(Club, ClubLink)
public, helper, organiser = access.public, access.helper, access.organiser
