"""Letting other sites show the standings and pairings."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.html import escape
from django.utils.translation import gettext as _

from tournaments.actions.setup.embedding import allow_embedding
from tournaments.web.access import Desk, organiser

_FRAME = '<iframe src="{}" title="{}" width="100%" height="640" frameborder="0"></iframe>'


@organiser
def embedding(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method == "POST":
        allow_embedding(desk.actor, allowed="on" in request.POST)
        return desk.go("embedding")
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    frames = []
    for page, title in (("standings", _("Standings")), ("pairings", _("Pairings"))):
        address = reverse(f"embed-{page}", args=[desk.tournament.slug])
        code = _FRAME.format(escape(origin + address), escape(title))
        frames.append((f"{page}-frame", title, address, code))
    return desk.page("manage/embedding.html", frames=frames, is_hosted=bool(settings.PUBLIC_URL))


urlpatterns = [path("website/", embedding, name="embedding")]
