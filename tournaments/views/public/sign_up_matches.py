"""The players of the rating list whom a name on the sign-up form may mean."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.actions.entrants.sign_ups import is_taking_sign_ups
from tournaments.event import load_event
from tournaments.forms.listed_sign_up import ListedSignUp
from tournaments.web.access import anyone, find_tournament
from tournaments.web.rate_limits import Limit, limited


@anyone
@never_cache
@require_safe
@limited(Limit.SEARCH)
def matches(request: HttpRequest, slug: str) -> HttpResponse:
    event = load_event(find_tournament(slug)).public
    listed = ListedSignUp(request.GET if is_taking_sign_ups(event) else None, event)
    return render(request, "ratings/sign_up_matches.html", {"listed": listed})


urlpatterns = [path("sign-up/matches/", matches, name="sign-up-matches")]
