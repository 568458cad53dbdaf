"""The event's desk: where each section stands."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from festivals.access import Desk, helper


@helper
def manage(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("events/desk/manage.html")


urlpatterns = [path("", manage, name="manage")]
