"""Refreshing the players' ratings from a rating list."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.actions.entrants.ratings import refresh_ratings
from tournaments.forms.rating_refresh import Refresh
from tournaments.web import lists_link
from tournaments.web.access import Desk, organiser


@organiser
def refresh(request: HttpRequest, desk: Desk) -> HttpResponse:
    event, is_posted = desk.event, request.method == "POST"
    plan = Refresh((request.POST if is_posted else request.GET).dict(), event)
    problems = []
    if is_posted and request.POST.get("basis") != plan.basis:
        problems = [_("The players or the list changed while this page was open. Check it again.")]
    elif is_posted and not (problems := plan.problems):
        refresh_ratings(desk.actor, plan.updates, event.players)
        return desk.go("manage-players")
    return desk.page(
        "ratings/refresh.html",
        409 if problems else 200,
        plan=plan,
        problems=problems,
        runs_installation=lists_link.is_claimed(request),
    )


urlpatterns = [path("ratings/", refresh, name="refresh-ratings")]
