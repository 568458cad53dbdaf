"""The first page, and the links that let a browser in."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chesshost.views.under_way import under_way
from chesshost.views.yours import Yours, entry
from clubs import public_columns as clubs
from clubs.models import Club
from containers import access as containers
from festivals import public_columns as events
from festivals.forms.new_event import sections_named
from festivals.models import Festival
from tournaments.actions.setup.create import create
from tournaments.event.public_columns import public_row
from tournaments.forms.new_tournament import FROM_LINKS, NewTournament
from tournaments.models import Link, Tournament
from tournaments.text.localised import name_order
from tournaments.text.phrases import some_of
from tournaments.web import browsers, lists_link
from tournaments.web.access import anyone, grant_access, let_back_in, needs_a_link
from tournaments.web.one_pairing import pair_first_round
from tournaments.web.rate_limits import Limit, limited

MOST_OWN = 3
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
    if posted and undecided and new.setup.occasion.split:
        return redirect("event:new", preserve_request=True)
    if posted and new.is_valid() and not undecided:
        link = create(new.setup.tournament, new.setup.stages, new.rosters())
        if "later" not in request.POST:
            pair_first_round(request, link)
        return grant_access(request, link)
    # A form that has come back, or that a link has filled in, comes first.
    is_filled_in = posted or any(name in request.GET for name in FROM_LINKS)
    own = {} if is_filled_in else _own(request)
    new.players.fields["players"].widget.attrs["autofocus"] = not (posted or any(own.values()))
    context = {
        "new": new,
        "sections": _sections(new),
        "advice": new.advice() if posted else None,
        "own": own if any(own.values()) else None,
        "runs_installation": lists_link.is_claimed(request),
        **_listed(),
    }
    return render(request, "home/home.html", context, status=422 if posted else 200)


def _own(request: HttpRequest) -> dict[str, object]:
    """The latest few of each kind. The rest are a link away."""
    yours = Yours(request)
    live = under_way(yours)
    shown = {each.slug for each in live}
    events = [event for event in yours.events if event.slug not in shown]
    tournaments = list(yours.single_tournaments.exclude(slug__in=shown)[: MOST_OWN + 1])
    return {
        "live": live,
        "clubs": list(map(entry, yours.clubs[:MOST_OWN])),
        "events": list(map(entry, events[:MOST_OWN])),
        "tournaments": list(map(entry, tournaments[:MOST_OWN])),
        "has_more": max(len(yours.clubs), len(events), len(tournaments)) > MOST_OWN,
    }


def _listed() -> dict[str, object]:
    listed = Q(listed=True, deleted_at=None)
    by_name = sorted(Club.objects.filter(listed), key=lambda club: name_order(club.name))
    some_events = Festival.objects.filter(listed).order_by("-created_at")[:_MOST_LISTED]
    tournaments = Tournament.objects.filter(listed).order_by("-created_at")[:_MOST_LISTED]
    return {
        "listed_clubs": list(map(clubs.public_row, by_name[:_MOST_LISTED])),
        "listed_events": list(map(events.public_row, some_events)),
        "listed": list(map(public_row, tournaments)),
    }


@anyone
@never_cache
@require_POST
@limited(Limit.GENERATE)
def advice(request: HttpRequest) -> HttpResponse:
    new = NewTournament(request)
    context = {"advice": new.advice(), "new": new, "sections": _sections(new)}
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
