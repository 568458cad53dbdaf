"""The first page, and the links that let a browser in."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import public_columns as clubs
from clubs.access import access as club_access
from clubs.models import Club
from containers import access as containers
from festivals import public_columns as events
from festivals.access import access as event_access
from festivals.forms.new_event import sections_named
from festivals.models import Festival
from tournaments.actions.setup.create import create
from tournaments.event.public_columns import public_row
from tournaments.forms.new_tournament import NewTournament
from tournaments.models import Link, Tournament
from tournaments.text.phrases import some_of
from tournaments.web import browsers, lists_link
from tournaments.web.access import anyone, grant_access, let_back_in, needs_a_link, recent_slugs
from tournaments.web.one_pairing import pair_first_round
from tournaments.web.rate_limits import Limit, limited

_MOST_LISTED = 20


@anyone
@never_cache
@limited(Limit.CREATE, methods=["POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and browsers.renewal_is_due(request):
        return browsers.go_through_key(request)
    new = NewTournament(request)
    posted = request.method == "POST"
    undecided = sections_named(new.players) and "one_field" not in request.POST
    if posted and new.is_valid() and not undecided:
        link = create(new.setup.tournament, new.setup.stages, new.rosters())
        if "later" not in request.POST:
            pair_first_round(request, link)
        return grant_access(request, link)
    latest = Tournament.objects.order_by("-created_at")
    mine = Q(slug__in=recent_slugs(request)) | browsers.tournaments_of(request)
    own_events = event_access.of_browser(request)
    listed_events = Festival.objects.filter(listed=True, deleted_at=None).order_by("-created_at")
    mine &= ~Q(section__festival__in=[festival.pk for festival in own_events])
    own_clubs = club_access.of_browser(request)
    listed_clubs = Club.objects.filter(listed=True, deleted_at=None).order_by("name")
    mine &= ~Q(tie__club__in=[club.pk for club in own_clubs])
    context = {
        "new": new,
        "own_clubs": [clubs.public_row(club, deleted_at=club.deleted_at) for club in own_clubs],
        "listed_clubs": list(map(clubs.public_row, listed_clubs[:_MOST_LISTED])),
        "sections": _sections(new),
        "own_events": list(map(events.public_row, own_events)),
        "listed_events": list(map(events.public_row, listed_events[:_MOST_LISTED])),
        "runs_installation": lists_link.is_claimed(request),
        "advice": new.advice() if posted else None,
        "mine": list(map(public_row, latest.filter(mine))),
        "listed": list(map(public_row, latest.filter(listed=True, deleted_at=None)[:_MOST_LISTED])),
    }
    return render(request, "home/home.html", context, status=422 if posted else 200)


@anyone
@never_cache
@require_POST
@limited(Limit.GENERATE)
def advice(request: HttpRequest) -> HttpResponse:
    new = NewTournament(request)
    context = {"advice": new.advice(), "form": new.players, "sections": _sections(new)}
    return render(request, "home/live.html", context)


def _sections(new: NewTournament) -> str:
    return str(some_of(names)) if (names := sections_named(new.players)) else ""


@anyone
@never_cache
def key(request: HttpRequest, secret: str) -> HttpResponse:
    if secret == browsers.AGAIN:
        return containers.let_back_in(request, let_back_in(request))
    if browsers.is_installation_secret(secret):
        response = redirect("home")
        browsers.remember_installation(request, response)
        return response
    link = Link.objects.filter(secret=secret).select_related("tournament").first()
    if link:
        return grant_access(request, link)
    above = containers.link_with(secret)
    return containers.grant_access(request, above) if above else needs_a_link(request)


urlpatterns = [
    path("", home, name="home"),
    path("advice/", advice, name="advice"),
    re_path(r"^key/(?P<secret>[0-9a-z]+)/$", key, name="key"),
]
