"""The projector, which turns through the sections."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from festivals.access import public
from festivals.overview import Overview
from tournaments.views.public.screen import screen_context
from tournaments.web.languages import in_language_of


@public
@in_language_of("festival")
def screen(request: HttpRequest, overview: Overview) -> HttpResponse:
    """One `section` at a time. The page names the next, and screen.js turns to it."""
    parts = [part for part in overview.parts if part.event.players] or overview.parts
    if not parts:
        return redirect(overview.festival.get_absolute_url())
    at = next((n for n, part in enumerate(parts) if part.slug == request.GET.get("section")), 0)
    context = screen_context(parts[at].event, request.GET.get("show")) | {
        "overview": overview,
        "part": parts[at],
        "following": parts[(at + 1) % len(parts)],
        "previous": parts[at - 1],
    }
    return render(request, "events/public/screen.html", context)


urlpatterns = [path("screen/", screen, name="screen")]
