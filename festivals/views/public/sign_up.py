"""One sign-up form for every section. It is uncached, and shows nothing that is not public."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from festivals import places
from festivals.access import access
from festivals.forms.entries import SectionEntryForm
from festivals.overview import load_overview
from tournaments.actions.entrants import sign_ups
from tournaments.actions.write import Actor, RefusedError
from tournaments.models import Who
from tournaments.web.access import anyone, find_tournament
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@limited(Limit.SIGN_UP, methods=("POST",))
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    whole = load_overview(access.find(slug))
    full = places.why_closed(whole)
    closed = {part.slug: sign_ups.why_closed(part.event) or full for part in whole.parts}
    overview = whole.public
    form = SectionEntryForm(request.POST if request.method == "POST" else None, overview, closed)
    if form.is_valid():
        tournament = find_tournament(form.cleaned_data["section"])
        try:
            sign_ups.sign_up(Actor(tournament, Who.SIGN_UP), form.row())
            return redirect(f"{request.path}?sent={tournament.slug}")
        except RefusedError as refusal:
            form.add_error("section", str(refusal))
    context = {
        "overview": overview,
        "form": form,
        "sent": None if form.is_bound else overview.part(request.GET.get("sent", "")),
        "closed": [(part, closed[part.slug]) for part in overview.parts if closed[part.slug]],
    }
    return render(
        request, "events/public/sign_up.html", context, status=422 if form.errors else 200
    )


urlpatterns = [path("sign-up/", sign_up, name="sign-up")]
