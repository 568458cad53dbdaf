"""The page that an organiser sees while a slow pairing is under way."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from tournaments.actions.rounds import runs
from tournaments.web import one_pairing
from tournaments.web.access import Desk, organiser

_SECONDS_TO_STOP = 1.0


@organiser
def progress(request: HttpRequest, desk: Desk) -> HttpResponse:
    return follow(desk, "manage/pairing.html")


def follow(desk: one_pairing.PairingDesk, template: str) -> HttpResponse:
    """A POST cancels. Once the pairing has ended, this leads to its outcome."""
    request, slug = desk.request, desk.slug
    if request.method == "POST":
        runs.cancel(slug, request.POST.get("run", ""))
        one_pairing.wait(desk, _SECONDS_TO_STOP)
        return desk.go("pairing")
    run = runs.latest(slug)
    polled = "HX-Request" in request.headers
    if run and run.under_way:
        return desk.page("manage/parts/pairing_time.html" if polled else template, run=run)
    if polled:
        return HttpResponseClientRefresh()
    if (
        run
        and run.revisions
        and desk.actor.history().filter(revision__gt=run.revisions[-1]).exists()
    ):
        return desk.go()  # a page from the browser's history: that outcome is old news
    return one_pairing.outcome(desk, run)
