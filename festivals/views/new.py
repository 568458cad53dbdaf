"""Making an event from one list."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from containers.access import grant_access
from containers.write import ContainerActor
from festivals.access import Desk
from festivals.actions.create import create
from festivals.forms.new_event import NewEvent
from festivals.views.pairing import start_pairing
from tournaments.actions.write import RefusedError
from tournaments.web.access import anyone
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@limited(Limit.CREATE, methods=["POST"])
def new_event(request: HttpRequest) -> HttpResponse:
    form, posted = NewEvent(request), request.method == "POST"
    # A list that comes from the first page has yet to be seen as sections.
    is_asked_for = posted and "sections_seen" in request.POST
    if is_asked_for and form.is_valid():
        try:
            return _create(request, form)
        except RefusedError as refusal:
            form.problem = str(refusal)
    context = {"form": form, "lines": form.lines, "refused": is_asked_for}
    return render(request, "events/new.html", context, status=422 if is_asked_for else 200)


def _create(request: HttpRequest, form: NewEvent) -> HttpResponse:
    sections = form.sections()
    link = create(form.festival(), sections)
    if "later" not in request.POST:
        with suppress(RefusedError):  # its desk offers to pair them
            due = {new.tournament.slug: 1 for new in sections}
            start_pairing(Desk(request, link, ContainerActor.of(link), ""), due)
    return grant_access(request, link)


@anyone
@never_cache
@require_POST
@limited(Limit.GENERATE)
def preview(request: HttpRequest) -> HttpResponse:
    form = NewEvent(request)
    return render(request, "events/new_live.html", {"form": form, "lines": form.lines})


urlpatterns = [
    path("new/", new_event, name="new"),
    path("new/preview/", preview, name="preview"),
]
