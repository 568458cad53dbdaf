"""The event's one public address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from festivals.access import public
from festivals.overview import Overview


@public
def home(request: HttpRequest, overview: Overview) -> HttpResponse:
    return render(request, "events/public/home.html", {"overview": overview})


urlpatterns = [path("", home, name="home")]
