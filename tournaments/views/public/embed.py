"""The only pages that another site may show in a frame, and only if the organiser allows it."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.clickjacking import xframe_options_exempt

from tournaments.event import Event
from tournaments.web.access import View, public

# These pages have no form, and nothing to press but links.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors *"
)


def _framed(view: View) -> View:
    """For `view(request, event, ...)`, as with `public`."""

    @wraps(view)
    def if_allowed(request: HttpRequest, event: Event, **arguments: Any) -> HttpResponse:
        if event.tournament.embeddable:
            response = view(request, event, **arguments)
        else:  # It names nothing, and reads better in a frame than the browser's own error.
            response = render(request, "embed/off.html", status=404)
        response["Content-Security-Policy"] = _POLICY
        return response

    return xframe_options_exempt(public(if_allowed))


@_framed
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "embed/standings.html", {"event": event})


@_framed
def pairings(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    sheet = event.current if number is None else event.shown_sheet(number)
    if number is not None and sheet is None:
        return redirect("embed-pairings", event.slug)
    return render(request, "embed/pairings.html", {"event": event, "sheet": sheet})


urlpatterns = [
    path("embed/standings/", standings, name="embed-standings"),
    path("embed/pairings/", pairings, name="embed-pairings"),
    path("embed/rounds/<int:number>/", pairings, name="embed-round"),
]
