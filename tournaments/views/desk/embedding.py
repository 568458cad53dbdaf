"""Letting other sites show the standings and pairings."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path

from tournaments.actions.setup.embedding import allow_embedding
from tournaments.web.access import Desk, organiser


@organiser
def embedding(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method == "POST":
        allow_embedding(desk.actor, allowed="on" in request.POST)
        return desk.go("embedding")
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    return desk.page("manage/embedding.html", origin=origin, is_hosted=bool(settings.PUBLIC_URL))


urlpatterns = [path("website/", embedding, name="embedding")]
