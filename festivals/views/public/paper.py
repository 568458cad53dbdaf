"""Sheets for the whole hall."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from festivals import hall
from festivals.access import public
from festivals.overview import Overview
from tournaments.web.languages import in_language_of


@public
@in_language_of("festival")
def poster(request: HttpRequest, overview: Overview) -> HttpResponse:
    return render(request, "events/print/poster.html", {"overview": overview})


@public
@in_language_of("festival")
def a_to_z(request: HttpRequest, overview: Overview) -> HttpResponse:
    return render(request, "events/print/a_to_z.html", hall.a_to_z_context(overview))


urlpatterns = [
    path("print/poster/", poster, name="print-poster"),
    path("print/a-z/", a_to_z, name="print-a-z"),
]
