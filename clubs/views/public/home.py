"""A club's one address, its archive, its poster and its logo."""

from base64 import b64decode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from clubs.access import public, public_view
from clubs.hall import Hall, load_hall
from clubs.logos import MEDIA_TYPE
from clubs.models import Club, Logo
from clubs.views.public.tables import public_tables
from tournaments.web.access import Rule, with_rule
from tournaments.web.languages import in_language_of

_LATEST = 5
_PAGE = 50


@public_view
def home(request: HttpRequest, club: Club) -> HttpResponse:
    """Kept small: during play, every result sends it to every phone again."""
    hall = load_hall(club)
    context = {
        "hall": hall,
        "latest": hall.archive(range(hall.archive_size)[:_LATEST]),
        **public_tables(club, hall).front_page(),
    }
    return render(request, "clubs/public/home.html", context)


@public
def archive(request: HttpRequest, hall: Hall) -> HttpResponse:
    page = Paginator(range(hall.archive_size), _PAGE).get_page(request.GET.get("page"))
    context = {"hall": hall, "page": page, "listed": hall.archive(page)}
    return render(request, "clubs/public/archive.html", context)


@public
@in_language_of("club")
def poster(request: HttpRequest, hall: Hall) -> HttpResponse:
    return render(request, "clubs/print/poster.html", {"hall": hall})


@require_safe
def logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    """Its address changes with the picture, so a phone fetches it once."""
    of_club = {"club__slug": slug.lower(), "club__deleted_at": None, "club__logo_digest": digest}
    picture = b64decode(get_object_or_404(Logo, **of_club).data)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return HttpResponse(picture, content_type=MEDIA_TYPE, headers=headers)


urlpatterns = [
    path("", home, name="home"),
    path("archive/", archive, name="archive"),
    path("print/poster/", poster, name="print-poster"),
    path("logo/<slug:digest>.webp", with_rule(Rule.PUBLIC, logo), name="logo"),
]
