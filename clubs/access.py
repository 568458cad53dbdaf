"""Who may use a club's routes, and what its tournaments' own pages say of the club."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from clubs.belonging import club_of, unfinished
from clubs.hall import Hall, load_hall, public_stamp
from clubs.models import Club, ClubLink
from containers.access import Access, ContainerDesk
from festivals.access import access as event_access
from festivals.models import FestivalLink
from tournaments.models import Tournament
from tournaments.models.tournament import BaseLink
from tournaments.web.above import Host, Place

_SEASONS_TO_PRINT = 3


class Desk(ContainerDesk[Club]):
    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        club = self.container
        heading = {
            "club": club,
            "latest_seasons": list(club.seasons.order_by("-pk")[:_SEASONS_TO_PRINT]),
            "projected": unfinished(club).values_list("slug", flat=True).first(),
        }
        return super().page(template, status, **heading | context)


class _Access(Access[Club]):
    desk_class = Desk

    def public_data(self, container: Club) -> Hall:
        return load_hall(container)

    def public_stamp(self, slug: str) -> str | None:
        return public_stamp(slug)

    def place_of(self, tournament: Tournament, held: Sequence[BaseLink]) -> Place | None:
        """A section leads up to its event, unless only the club's link opens it."""
        if (club := club_of(tournament)) is None:
            return None
        kinds = {type(link) for link in held}
        roster = f"{club.url('roster')}?in={tournament.slug}"
        host = Host(club.name, club.get_absolute_url(), roster, club.logo_url, club.text)
        if event := event_access.place_of(tournament, held):
            host = replace(host, is_shared=False)
        if ClubLink in kinds and FestivalLink not in kinds:
            return Place(club.name, club.url(), host=host)
        return replace(event, host=host) if event else Place(club.name, host.url, host=host)


access = _Access(Club, ClubLink)
public, helper, organiser = access.public, access.helper, access.organiser
public_view = access.public_view
