"""What a browser can get into: its clubs, its events and its other tournaments."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import access as club_access
from containers.models import Container, ContainerLink
from festivals.access import access as event_access
from festivals.models import Festival
from tournaments.models import Tournament
from tournaments.text.names import fold
from tournaments.web import browsers
from tournaments.web.access import anyone, recent_slugs

PAGE_LENGTH = 50
_COLUMNS = ("slug", "name", "starts_on", "created_at", "deleted_at", "finished")


@dataclass(frozen=True)
class ListedLink:
    """A line of a list. It holds nothing that is not public."""

    name: str
    url: str
    day: date | None
    note: str


class Yours:
    """Being listed grants nothing: each desk checks the browser's link for itself."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.club_links = club_access.links_of_browser(request)
        self.event_links = event_access.links_of_browser(request)
        self.clubs = _latest_first(self.club_links)
        self.events = _latest_first(self.event_links)
        self._direct = Q(slug__in=recent_slugs(request)) | browsers.tournaments_of(request)
        self._within = Q(section__festival__in=self.events) | Q(tie__club__in=self.clubs)

    @property
    def every_tournament(self) -> QuerySet[Tournament]:
        return Tournament.objects.filter(self._direct | self._within)

    @property
    def single_tournaments(self) -> QuerySet[Tournament]:
        """Those that are not found in one of its clubs or events, latest first."""
        single = Tournament.objects.filter(self._direct).exclude(self._within)
        return single.only(*_COLUMNS).order_by("-created_at", "-pk")


def _latest_first(links: list[ContainerLink]) -> list[Container]:
    return sorted({link.container for link in links}, key=_created, reverse=True)


def _created(row: Container | Tournament) -> datetime:
    return row.created_at


def entry(row: Container | Tournament) -> ListedLink:
    if isinstance(row, Tournament):
        url, note = reverse("manage", args=[row.slug]), _("finished") if row.finished else ""
    elif isinstance(row, Festival):
        url, note = row.url(), _("Event in sections")
    else:
        url, note = row.url(), _("Tick who is here, and pair")
    day = getattr(row, "starts_on", None)
    return ListedLink(row.name, url, day, _("deleted") if row.deleted_at else note)


@anyone
@never_cache
@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    yours, sought = Yours(request), request.GET.get("name", "")[:100].strip()
    played: list[Container | Tournament] = [*yours.events, *yours.single_tournaments]
    rows = [*yours.clubs, *sorted(played, key=_created, reverse=True)]
    found = [row for row in rows if fold(sought) in fold(row.name)]
    page = Paginator(found, PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {
        "entries": list(map(entry, page)),
        "sought": sought,
        "newer": page.number - 1,
        "older": page.number + 1 if page.has_next() else 0,
    }
    return render(request, "home/everything.html", context)


urlpatterns = [path("yours/", everything, name="yours")]
