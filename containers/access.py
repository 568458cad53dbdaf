"""Who may use a container's routes. The rules are those of `tournaments.web.access`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Generic

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from containers import lifecycle
from containers.models import Container, ContainerLink
from containers.stamps import current_stamp
from containers.wordings import WORDINGS as OWN_WORDINGS
from containers.write import C, ContainerActor
from tournaments.actions import upkeep
from tournaments.actions.clock import trusted_now
from tournaments.actions.write import RefusedError
from tournaments.changes.log import Reversals
from tournaments.models import Link, Tournament
from tournaments.models.tournament import BaseLink, new_epoch
from tournaments.text.wordings import WORDINGS
from tournaments.web import above, access, browsers
from tournaments.web.access import Rule, View
from tournaments.web.devices import device_of
from tournaments.web.page_cache import cached_page, is_current

_KINDS: list[Access[Any]] = []


@dataclass(frozen=True)
class ContainerDesk(Generic[C]):
    """A request from someone who holds a link to the container."""

    request: HttpRequest
    link: ContainerLink
    actor: ContainerActor[C]
    stamp: str  # from before the request

    @property
    def container(self) -> C:
        return self.actor.container

    @property
    def slug(self) -> str:
        return self.container.slug

    @property
    def undo_url(self) -> str:
        return self.container.url("undo")

    @property
    def is_organiser(self) -> bool:
        return self.link.role == Link.Role.ORGANISER

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        return render(self.request, template, {"desk": self, **context}, status=status)

    def go(self, name: str = "manage", *args: object) -> HttpResponse:
        return redirect(self.container.url(name, *args))

    def back(self) -> HttpResponse:
        return access.back_within(self.request, self.slug) or self.go()


class Access(Generic[C]):
    """The decorators for one kind of container. Its app calls `register` when it is ready."""

    desk_class: type[ContainerDesk[Any]] = ContainerDesk

    def __init__(self, model: type[C], link_model: type[ContainerLink]) -> None:
        self.model, self.link_model = model, link_model

    def register(self) -> None:
        _KINDS.append(self)
        above.KINDS.append(self)
        WORDINGS.update(OWN_WORDINGS)
        upkeep.erasing_expired.connect(partial(lifecycle.erase_expired, self.model), weak=False)
        upkeep.renewing_epochs.connect(self._renew_epochs)

    def public_data(self, container: C) -> Any:
        """What a public view is given. It must hold nothing private."""
        raise NotImplementedError

    def public_stamp(self, slug: str) -> str | None:
        return current_stamp(self.model, slug)

    def place_of(self, tournament: Tournament, held: Sequence[BaseLink]) -> above.Place | None:
        raise NotImplementedError

    def links_to(self, tournament: Tournament) -> list[ContainerLink]:
        lookup = {f"container__{self.model.TOURNAMENTS}": tournament.pk}
        links = self.link_model._default_manager.filter(**lookup)
        return [link for link in links if link.opens(tournament)]

    def of_browser(self, request: HttpRequest) -> list[C]:
        """Those that this browser can get into, latest first. Being listed grants nothing."""
        found = {link.container for link in self.links_of_browser(request)}
        return sorted(found, key=lambda container: container.created_at, reverse=True)

    def links_of_browser(self, request: HttpRequest) -> list[ContainerLink]:
        """With their containers. They are for listing: never let a browser in on this."""
        if not request.COOKIES:
            return []
        every = self.link_model._default_manager
        links = list(every.all())
        held = [*above.links_held(request, links), *browsers.claimed_above(request, links)]
        found = every.filter(pk__in=[link.pk for link in held])
        return list(found.select_related("container"))  # type: ignore[misc]  # a subclass's key

    def find(self, slug: str) -> C:
        return get_object_or_404(self.model, slug=slug.lower(), deleted_at=None)

    def public(self, view: View) -> View:
        """For `view(request, public_data, ...)`. It is cached until the stamp changes."""

        @wraps(view)
        def with_data(request: HttpRequest, container: C, **arguments: Any) -> HttpResponse:
            return view(request, self.public_data(container), **arguments)

        return self.public_view(with_data)

    def public_view(self, view: View) -> View:
        """As `public`, for `view(request, container, ...)`. No template may get that row."""

        @require_safe
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            stamp = self.public_stamp(slug.lower())
            if stamp is None:
                raise Http404
            return cached_page(request, stamp, lambda: view(request, self.find(slug), **arguments))

        return access.with_rule(Rule.PUBLIC, guarded)

    def helper(self, view: View) -> View:
        """For `view(request, desk, ...)`. The view keeps a helper to what `desk.link.opens`."""
        return self._needing_link(Rule.HELPER, view)

    def organiser(self, view: View) -> View:
        return self._needing_link(Rule.ORGANISER, view)

    def organiser_of_deleted(self, view: View) -> View:
        return self._needing_link(Rule.ORGANISER, view, deleted=True)

    def _needing_link(self, rule: Rule, view: View, *, deleted: bool = False) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            # The stamp is read first, so that a page is never older than it says.
            stamp = current_stamp(self.model, slug.lower()) or ""
            container = get_object_or_404(self.model, slug=slug.lower())
            links = list(container.links.all())
            link = above.strongest(above.links_held(request, links))
            is_organiser = link is not None and link.role == Link.Role.ORGANISER
            if access.should_go_through_key(
                request, link, lambda: above.strongest(browsers.claimed_above(request, links))
            ):
                response = browsers.go_through_key(request)
            elif container.deleted_at and (_has_expired(container) or not is_organiser):
                raise Http404
            elif link is None or (rule is Rule.ORGANISER and not is_organiser):
                response = access.needs_a_link(request)
            elif bool(container.deleted_at) != deleted:
                if "HX-Request" in request.headers:
                    raise Http404
                response = redirect(container.url("manage" if deleted else "deleted"))
            elif request.method == "GET" and is_current(request, stamp):
                response = HttpResponse(status=204)
            else:
                actor = ContainerActor.of(link, device_of(request))
                desk = self.desk_class(request, link, actor, stamp)
                response = _run(partial(view, request, desk, **arguments), desk)
                if access.is_visit(request):
                    above.keep_link(request, response, link)
            add_never_cache_headers(response)
            return response

        return access.with_rule(rule, guarded)

    def _renew_epochs(self, database: str, **_signal: object) -> None:
        self.model._default_manager.using(database).update(epoch=new_epoch())


def link_with(secret: str) -> ContainerLink | None:
    found = (kind.link_model._default_manager.filter(secret=secret).first() for kind in _KINDS)
    return next(filter(None, found), None)


def grant_access(request: HttpRequest, link: ContainerLink) -> HttpResponse:
    response = redirect(link.container.url())
    above.keep_link(request, response, link)
    add_never_cache_headers(response)
    return response


def let_back_in(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Under /key/: adds the cookie for a container's link, if one opens the desk asked for."""
    if desk := access.DESK_PATH.match(request.GET.get("next", "")):
        tournament = Tournament.objects.filter(slug=desk[2]).first()
        links = above.links_to(tournament) if tournament else []
        for kind in _KINDS:
            if container := kind.model._default_manager.filter(slug=desk[2]).first():
                links += container.links.all()
        if link := above.strongest(browsers.proven_above(request, links)):
            above.keep_link(request, response, link)
    return response


def _has_expired(container: Container) -> bool:
    deleted_at = container.deleted_at
    return deleted_at is not None and deleted_at < trusted_now() - upkeep.KEPT_AFTER_DELETION


def _run(view: Callable[[], HttpResponse], desk: ContainerDesk[Any]) -> HttpResponse:
    """Runs the view, and turns its changes or its refusal into messages for the next page."""
    try:
        response = view()
    except RefusedError as refusal:
        _add_success_message(desk)
        messages.error(desk.request, str(refusal))
        return desk.back() if desk.request.method == "POST" else desk.go()
    if response.status_code == 302:
        _add_success_message(desk)
    return response


def _add_success_message(desk: ContainerDesk[Any]) -> None:
    if changes := desk.actor.changes:
        tags = []
        if all(change.undoable for change in changes):
            redo = Reversals(desk.container.changes.all()).takes_back(changes[0].revision)
            tags = [desk.slug, "redo" if redo else "undo", *(str(c.revision) for c in changes)]
        summary = " ".join(str(change.summary) for change in changes)
        messages.success(desk.request, summary, " ".join(tags))
