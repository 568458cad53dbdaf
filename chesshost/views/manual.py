"""The manual, under /help/. It needs no database, and sets no cookie."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from chesshost.manual import pages
from tournaments.web.access import anyone


@anyone
@require_safe
def page(request: HttpRequest, topic: str = pages.FRONT) -> HttpResponse:
    if topic not in pages.files("*.md"):
        raise Http404
    context = {"page": pages.page(topic), "is_front": topic == pages.FRONT}
    return render(request, "help/page.html", context)


@anyone
@require_safe
def screenshot(request: HttpRequest, picture: str) -> HttpResponse:
    file = pages.files("screenshots/*.png").get(picture)
    if not file:
        raise Http404
    return HttpResponse(file.read_bytes(), content_type="image/png")


urlpatterns = [
    path("help/", page, name="help"),
    path("help/<slug:topic>/", page),
    path("help/screenshots/<slug:picture>.png", screenshot),
]
