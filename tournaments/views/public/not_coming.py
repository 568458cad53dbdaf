"""Sending "not coming". The page shows nothing of who else will be away, or of what is booked."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from tournaments.actions.entrants import absence_requests
from tournaments.actions.write import RefusedError
from tournaments.display.absences import rounds_to_miss
from tournaments.event import load_event
from tournaments.forms.absence import NotComingForm
from tournaments.text.timetables import starts_of
from tournaments.web import above
from tournaments.web.access import anyone, find_tournament
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@limited(Limit.SIGN_UP, methods=("POST",))
def not_coming(request: HttpRequest, slug: str, player: int) -> HttpResponse:
    tournament = find_tournament(slug)
    event = load_event(tournament).public
    if player not in event.players:
        raise Http404
    competitor = event.competitors[event.players[player].entrant_id]
    rounds = rounds_to_miss(event, competitor)
    posted = request.POST if request.method == "POST" else None
    form = NotComingForm(posted, rounds, starts_of(event.tournament.timetable))
    if form.is_valid():
        typed = form.cleaned_data
        try:
            absence_requests.send(tournament, competitor.id, typed["rounds"], typed["kind"])
            return redirect(f"{request.path}?sent")
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    above.locate(request, tournament)
    context = {
        "event": event,
        "competitor": competitor,
        "form": form,
        "is_open": bool(rounds),
        "sent": "sent" in request.GET and not form.is_bound,
    }
    return render(request, "hall/not_coming.html", context, status=422 if form.errors else 200)


urlpatterns = [path("players/<int:player>/not-coming/", not_coming, name="not-coming")]
