"""The club's front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from clubs.access import public


@public
def home(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "clubs/public/home.html", {"name": name})


urlpatterns = [path("", home, name="home")]
