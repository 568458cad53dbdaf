"""The projector."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.display.lists import from_a_to_z, people
from tournaments.display.news import withdrawn_round
from tournaments.event import Event
from tournaments.web.access import public
from tournaments.web.languages import in_language_of


@public
@in_language_of("tournament")
def screen(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "hall/screen.html", screen_context(event, request.GET.get("show")))


def screen_context(event: Event, show: str | None) -> dict[str, object]:
    """The pairings while a round is played, then the standings; `show` fixes either one."""
    sheet = event.current
    context: dict[str, object] = {"event": event, "sheet": sheet}
    if sheet is None:
        context["people"] = people(event)
    elif show != "standings" and not withdrawn_round(event):
        playing = sheet.unfinished and not event.tournament.finished
        if playing or show == "pairings":
            context["seats"] = from_a_to_z(sheet)
    return context


urlpatterns = [path("screen/", screen, name="screen")]
