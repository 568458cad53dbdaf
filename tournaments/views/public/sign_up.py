"""Signing oneself up. The page is uncached, and shows nothing that is not public."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from tournaments.actions.entrants import sign_ups
from tournaments.actions.write import Actor, RefusedError
from tournaments.event import load_event
from tournaments.forms.entries import EntryForm
from tournaments.models import Who
from tournaments.web.access import anyone, find_tournament
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@limited(Limit.SIGN_UP, methods=("POST",))
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = find_tournament(slug)
    whole = load_event(tournament)
    event = whole.public
    form = EntryForm(request.POST if request.method == "POST" else None, [event], event)
    if form.is_valid():
        try:
            sign_ups.sign_up(Actor(tournament, Who.SIGN_UP), form.row())
            return redirect(f"{request.path}?sent")
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    context = {
        "event": event,
        "form": form,
        "sent": "sent" in request.GET and not form.is_bound,
        "closed": sign_ups.why_turned_away(whole),
    }
    return render(request, "hall/sign_up.html", context, status=422 if form.errors else 200)


urlpatterns = [path("sign-up/", sign_up, name="sign-up")]
