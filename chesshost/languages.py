"""Middleware that answers in the reader's language, and keeps their choice from page to page."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme

from tournaments.web import browsers, languages
from tournaments.web.access import DESK_PATH, is_visit


class ReadersLanguage:
    """Django's LocaleMiddleware knows only a cookie, the browser's wish and a path prefix."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        language, named = languages.language_of(request.META), languages.in_address(request.META)
        with translation.override(language):
            response = self._get_response(request)
        if languages.follows_reader(request) and "html" in response.get("Content-Type", ""):
            response.headers.setdefault("Content-Language", language)
            patch_vary_headers(response, _decided_by(request))
            if named and response.cookies and is_visit(request) and not _is_public(request):
                browsers.set_cookie(response, settings.LANGUAGE_COOKIE_NAME, named, "/")
        if _leads_to_a_readers_page(request, response) and (
            named or language != languages.usual_language(request.META)
        ):
            response["Location"] = languages.with_language(response["Location"], language)
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: Any
    ) -> HttpResponseBase | None:
        if languages.PARAMETER in request.GET:  # No view or cache key should have to know of it.
            query = request.GET.copy()
            del query[languages.PARAMETER]
            request.GET = query  # type: ignore[assignment]
        if _has_lost_the_choice(request) and not languages.ignores_reader(view):
            address = languages.with_language(request.get_full_path(), translation.get_language())
            return HttpResponseRedirect(address)
        return None


def _is_public(request: HttpRequest) -> bool:
    """A player's form has a CSRF cookie, but gets no other."""
    return request.path.startswith(("/t/", "/e/", "/c/")) and not DESK_PATH.match(request.path)


def _has_lost_the_choice(request: HttpRequest) -> bool:
    """A page reached by a plain link must name the language too, or its own links would not."""
    carried = languages.in_referer(request.META)
    if not carried or languages.in_address(request.META):
        return False
    opens_a_page = is_visit(request) and "text/html" in request.headers.get("Accept", "")
    return opens_a_page and carried != languages.usual_language(request.META)


def _decided_by(request: HttpRequest) -> list[str]:
    headers = ["Accept-Language"]
    if languages.in_cookie(request.META):
        headers.append("Cookie")
    if languages.in_referer(request.META):
        headers.append("Referer")
    return headers


def _leads_to_a_readers_page(request: HttpRequest, response: HttpResponseBase) -> bool:
    address = response.get("Location")
    if not address or not url_has_allowed_host_and_scheme(address, request.META.get("HTTP_HOST")):
        return False
    match = is_valid_path(urlsplit(urljoin(request.path, address)).path)
    return not (
        match and languages.follows_reader(request) and languages.ignores_reader(match.func)
    )
