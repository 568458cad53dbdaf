"""Who may use an event's routes, and what a section's own pages say of the event."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from containers.access import Access, ContainerDesk
from festivals.models import Festival, FestivalLink
from festivals.overview import Overview, festival_of, load_overview, sections_of
from tournaments.models import Tournament
from tournaments.models.tournament import BaseLink
from tournaments.web.above import Place, Tab, strongest


class Desk(ContainerDesk[Festival]):
    @property
    def overview(self) -> Overview:
        """Read afresh each time. A helper's has only the sections that their link opens."""
        overview = load_overview(self.container)
        return replace(overview, parts=[p for p in overview.parts if self.link.opens(p.tournament)])

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        if "overview" not in context:
            context["overview"] = self.overview
        return super().page(template, status, **context)


class _Access(Access[Festival]):
    desk_class = Desk

    def public_data(self, container: Festival) -> Overview:
        return load_overview(container).public

    def place_of(self, tournament: Tournament, held: Sequence[BaseLink]) -> Place | None:
        if (festival := festival_of(tournament)) is None:
            return None
        link = strongest(link for link in held if isinstance(link, FestivalLink))
        if link is None:
            heading = tournament.name.removeprefix(f"{festival.name}: ")
            return Place(festival.name, festival.get_absolute_url(), heading=heading)
        tabs = [
            Tab(s.name, reverse("manage", args=[s.tournament.slug]), s.tournament == tournament)
            for s in sections_of(festival)
            if link.opens(s.tournament)
        ]
        can_move = link.role == link.Role.ORGANISER and len(tabs) > 1
        move_url = festival.url("move-several") if can_move else ""
        return Place(festival.name, festival.url(), tabs, move_url=move_url)


access = _Access(Festival, FestivalLink)
public, helper, organiser = access.public, access.helper, access.organiser
