"""A copy of the whole club."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.access import Desk, organiser
from clubs.files import write_club
from tournaments.views.desk.files import download


@organiser
def copy(request: HttpRequest, desk: Desk) -> HttpResponse:
    return download(write_club(desk.container), "application/json", desk.container.name, "json")


urlpatterns = [path("club.json", copy, name="export")]
