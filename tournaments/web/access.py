"""Who may use a route. Every view states its rule by one of these decorators."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial, wraps
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from tournaments.actions.undo import DependedOnError
from tournaments.actions.upkeep import erase_expired, has_expired
from tournaments.actions.write import Actor, RefusedError
from tournaments.changes.log import Reversals
from tournaments.event import Event, load_event
from tournaments.event.cache import current_version
from tournaments.event.event import stamp_of
from tournaments.models import Change, Link, Tournament
from tournaments.models.tournament import BaseLink
from tournaments.web import above, browsers
from tournaments.web.devices import device_of
from tournaments.web.page_cache import cached_page, is_current

View = Callable[..., HttpResponse]
V = TypeVar("V", bound=Callable[..., Any])

# One for each role, so that an organiser who tries a helper's link stays the organiser.
_KEY_COOKIES: dict[str, str] = {Link.Role.ORGANISER: "key", Link.Role.HELPER: "helper"}
_LIST_COOKIE = "tournaments"
_MOST_RECENT = 100
_MOST_DESK_COOKIES = 30  # of each role: browsers keep about 180 for a site, then drop the oldest
DESK_PATH = re.compile(r"/([a-z])/([0-9a-z]+)/manage/")


class Rule(Enum):
    ANYONE = "anyone"  # belongs to no tournament, or checks for itself
    PUBLIC = "public"  # reads the public event; no cookie, no write
    HELPER = "helper"  # a helper's link, or the organiser's
    ORGANISER = "organiser"


@dataclass(frozen=True)
class Desk:
    """A request from someone who holds a link to the tournament."""

    request: HttpRequest
    link: Link
    actor: Actor

    @property
    def tournament(self) -> Tournament:
        return self.actor.tournament

    @property
    def event(self) -> Event:
        """As it stands now, with what this request has done to it."""
        if self.actor.changes:
            self.tournament.refresh_from_db()
        return load_event(self.tournament)

    @property
    def slug(self) -> str:
        return self.tournament.slug

    @property
    def undo_url(self) -> str:
        return reverse("undo", args=[self.slug])

    @property
    def is_organiser(self) -> bool:
        return self.link.role == Link.Role.ORGANISER

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        context = {"desk": self, "event": self.event, **context}
        return render(self.request, template, context, status=status)

    def go(self, name: str = "manage", *args: object) -> HttpResponse:
        return redirect(name, self.tournament.slug, *args)

    def back(self) -> HttpResponse:
        """Redirects to the page that the form was on."""
        return back_within(self.request, self.tournament.slug) or self.go()


def back_within(request: HttpRequest, slug: str) -> HttpResponse | None:
    page = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return redirect(page) if ours and slug in page else None


def anyone(view: V) -> V:
    return with_rule(Rule.ANYONE, view)


def public(view: View) -> View:
    """For `view(request, event, ...)`. It sees only `event.public`, and is cached by revision."""

    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        version = current_version(slug.lower())
        if version is None:
            raise Http404

        def rendered() -> HttpResponse:
            event = version.event_in_memory() or load_event(find_tournament(slug))
            above.locate_publicly(request, event)
            return view(request, event.public, **arguments)

        return cached_page(request, version.stamp, rendered)

    return with_rule(Rule.PUBLIC, guarded)


def helper(view: View) -> View:
    """For `view(request, desk, ...)`, open to helpers and the organiser."""
    return _needing_link(Rule.HELPER, view)


def organiser(view: View) -> View:
    """For `view(request, desk, ...)`."""
    return _needing_link(Rule.ORGANISER, view)


def organiser_of_deleted(view: View) -> View:
    """For `view(request, desk)`: the only kind of page that a deleted tournament has."""
    return _needing_link(Rule.ORGANISER, view, deleted=True)


def action(view: View) -> View:
    """Goes inside `helper` or `organiser`, on a view that has no page: only a POST runs it."""

    @wraps(view)
    def posted(request: HttpRequest, desk: Desk, **arguments: Any) -> HttpResponse:
        return view(request, desk, **arguments) if request.method == "POST" else desk.go()

    return posted


def find_tournament(slug: str) -> Tournament:
    return get_object_or_404(Tournament, slug=slug.lower(), deleted_at=None)


def needs_a_link(request: HttpRequest) -> HttpResponse:
    return render(request, "403.html", {"on_a_laptop": settings.HAS_INSTALLATION_LINK}, status=403)


def link_held(request: HttpRequest, tournament: Tournament) -> Link | None:
    for role, cookie in _KEY_COOKIES.items():
        secret = request.COOKIES.get(cookie, "")
        for link in tournament.links.filter(role=role) if secret else ():
            if constant_time_compare(link.secret, secret):
                return link
    return None


def grant_access(request: HttpRequest, link: Link, page: str = "") -> HttpResponse:
    """Stores the link's secret in a cookie scoped to this tournament's desk, and goes there."""
    slug = link.tournament.slug
    response = redirect(page or reverse("manage", args=[slug]))
    _keep_link(request, response, link)
    slugs = [slug, *(other for other in recent_slugs(request) if other != slug)]
    browsers.set_cookie(response, _LIST_COOKIE, ".".join(slugs[:_MOST_RECENT]), "/")
    for older in Tournament.objects.filter(slug__in=slugs[_MOST_DESK_COOKIES:][:1]):
        if browsers.claimed_link(request, older):  # so it can get back in
            # A response files cookies by name, and these have the name of the one just set.
            deletions = HttpResponse()
            _delete_desk_cookies(deletions, older.slug)
            response.cookies.update({f"older-{n}": each for n, each in deletions.cookies.items()})
    add_never_cache_headers(response)
    return response


def let_back_in(request: HttpRequest) -> HttpResponse:
    """Under /key/: renews the browser's cookies, and returns it to the desk or the first page."""
    page = request.GET.get("next", "")
    desk = DESK_PATH.match(page)
    tournament = Tournament.objects.filter(slug=desk[2]).first() if desk else None
    link = browsers.proven_link(request, tournament) if tournament else None
    if link:
        return grant_access(request, link, page)
    response = redirect(page if desk else "home")
    browsers.renew(request, response)
    return response


def forget_tournament(request: HttpRequest, response: HttpResponse, slug: str) -> None:
    """Makes this browser forget a tournament."""
    _delete_desk_cookies(response, slug)
    others = (other for other in recent_slugs(request) if other != slug)
    browsers.set_cookie(response, _LIST_COOKIE, ".".join(others), "/")


def recent_slugs(request: HttpRequest) -> list[str]:
    """This browser's tournaments, latest first. Being listed here grants nothing."""
    slugs = request.COOKIES.get(_LIST_COOKIE, "").split(".")[:_MOST_RECENT]
    return [slug for slug in slugs if slug.isascii() and slug.isalnum()]


def _keep_link(request: HttpRequest, response: HttpResponse, link: Link) -> None:
    desk = reverse("manage", args=[link.tournament.slug])
    browsers.set_cookie(response, _KEY_COOKIES[link.role], link.secret, desk)
    browsers.remember(request, response, link)


def _delete_desk_cookies(response: HttpResponse, slug: str) -> None:
    for cookie in _KEY_COOKIES.values():
        response.delete_cookie(cookie, reverse("manage", args=[slug]), samesite="Lax")


def is_visit(request: HttpRequest) -> bool:
    """A page that someone opened, rather than a poll or a script's request."""
    return request.method == "GET" and not (
        "have" in request.GET or "HX-Request" in request.headers
    )


def should_go_through_key(
    request: HttpRequest, link: BaseLink | None, claimed: Callable[[], BaseLink | None]
) -> bool:
    """To fetch a link that this browser holds but has no cookie for, or to renew its secret."""
    # With a slug in capitals, the desk's cookie would never be sent back.
    if request.method != "GET" or not DESK_PATH.match(request.path):
        return False
    if is_visit(request) and browsers.renewal_is_due(request):
        return True
    if link and (link.role == Link.Role.ORGANISER or not is_visit(request)):
        return False
    held = claimed()
    return held is not None and (link is None or held.role == Link.Role.ORGANISER)


def _needing_link(rule: Rule, view: View, *, deleted: bool = False) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug.lower())
        links_above = above.links_to(tournament)
        link = above.strongest(
            [above.stand_in(request, tournament, links_above), link_held(request, tournament)]
        )
        if should_go_through_key(
            request, link, partial(_claimed, request, tournament, links_above)
        ):
            response = browsers.go_through_key(request)
            add_never_cache_headers(response)
            return response
        if tournament.deleted_at:
            _require_restorable(tournament, link)
        if link is None or (rule is Rule.ORGANISER and link.role != Link.Role.ORGANISER):
            response = needs_a_link(request)
        elif bool(tournament.deleted_at) != deleted:
            if "HX-Request" in request.headers:
                raise Http404  # the script would mistake a redirect for a saved result
            response = redirect("manage" if deleted else "deleted", tournament.slug)
        elif request.method == "GET" and is_current(request, stamp_of(tournament)):
            response = HttpResponse(status=204)
        else:
            actor = Actor.of(link, device_of(request))
            if links_above and "HX-Request" not in request.headers:
                above.locate(request, tournament, links_above)
            response = _run_desk_view(view, Desk(request, link, actor), arguments)
            if is_visit(request) and not link.above:
                _keep_link(request, response, link)
        add_never_cache_headers(response)
        return response

    return with_rule(rule, guarded)


def _claimed(
    request: HttpRequest, tournament: Tournament, links_above: Sequence[BaseLink]
) -> BaseLink | None:
    own = browsers.claimed_link(request, tournament)
    return above.strongest([own, *browsers.claimed_above(request, links_above)])


def _require_restorable(tournament: Tournament, link: Link | None) -> None:
    """To anyone but its organiser, a deleted tournament is a 404."""
    if has_expired(tournament):
        erase_expired()
        raise Http404
    if link is None or link.role != Link.Role.ORGANISER:
        raise Http404


def _run_desk_view(view: View, desk: Desk, arguments: dict[str, Any]) -> HttpResponse:
    """Runs the view, and turns its changes or its refusal into messages for the next page."""
    try:
        response = view(desk.request, desk, **arguments)
    except RefusedError as refusal:
        add_success_message(desk)
        tags = ""
        if isinstance(refusal, DependedOnError) and desk.is_organiser:
            tags = _undo_tags(desk, [refusal.later], then=refusal.asked_for)
        messages.error(desk.request, str(refusal), tags)
        return desk.back() if desk.request.method == "POST" else desk.go()
    if response.status_code == 302:
        add_success_message(desk)
    return response


def add_success_message(desk: Desk) -> None:
    if changes := desk.actor.changes:
        summary = " ".join(str(change.summary) for change in changes)
        messages.success(desk.request, summary, _undo_tags(desk, changes))


def _undo_tags(desk: Desk, changes: Sequence[Change], then: Sequence[int] = ()) -> str:
    """A message's extra tags: the slug (another tab may show it), the button, the revisions."""
    if not changes or not all(change.undoable for change in changes):
        return ""
    button = "redo" if Reversals(desk.tournament).takes_back(changes[0].revision) else "undo"
    revisions = [*(change.revision for change in changes), *then]
    return " ".join([desk.tournament.slug, button, *map(str, revisions)])


def with_rule(rule: Rule, view: V) -> V:
    view.__dict__["rule"] = rule
    return view
