"""The club's tournaments, and the way to bring in others."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.access import Desk, organiser
from clubs.belonging import ties_of
from festivals.access import access as events
from tournaments.models import Tournament
from tournaments.web import browsers
from tournaments.web.access import recent_slugs

_PAGE_SIZE = 50


@organiser
def held(request: HttpRequest, desk: Desk) -> HttpResponse:
    page = Paginator(ties_of(desk.container), _PAGE_SIZE).get_page(request.GET.get("page"))
    deleted = desk.container.tournaments().exclude(deleted_at=None)
    return desk.page("clubs/desk/tournaments.html", page=page, deleted=list(deleted))


@organiser
def to_bring_in(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Only a list. Each is brought in at its own desk, where the browser proves its link."""
    mine = Q(slug__in=recent_slugs(request)) | browsers.tournaments_of(request)
    free = Tournament.objects.filter(deleted_at=None, tie=None)
    whole = [e for e in events.of_browser(request) if free.filter(section__festival=e).exists()]
    single = free.filter(mine).exclude(section__festival__in=whole).order_by("-created_at")
    return desk.page("clubs/desk/bring_in.html", events=whole, tournaments=list(single))


urlpatterns = [
    path("tournaments/", held, name="tournaments"),
    path("tournaments/bring-in/", to_bring_in, name="bring-in"),
]
