"""What a club's organiser needs less often."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from clubs.access import Desk, organiser


@organiser
def more(request: HttpRequest, desk: Desk) -> HttpResponse:
    return desk.page("clubs/desk/more.html")


urlpatterns = [path("more/", more, name="more")]
