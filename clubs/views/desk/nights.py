"""The club's desk."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.absences import with_absence_requests
from clubs.access import Desk, helper
from clubs.belonging import ties_of


@helper
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page(
        "clubs/desk/tonight.html",
        ties=ties_of(desk.container),
        absence_events=with_absence_requests(desk.container) if desk.is_organiser else [],
    )


urlpatterns = [path("", manage, name="manage")]
