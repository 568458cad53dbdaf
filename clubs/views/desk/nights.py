"""The club's desk."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.access import Desk, helper
from clubs.belonging import ties_of


@helper
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("clubs/desk/tonight.html", ties=ties_of(desk.container))


urlpatterns = [path("", manage, name="manage")]
