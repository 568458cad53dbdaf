"""The health check and the error pages. None of them touches the database."""

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

_NO_STORE = {"Cache-Control": "no-store"}


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse(b"ok\n", content_type="text/plain", headers=_NO_STORE)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return too_large()
    wrong_host = isinstance(exception, DisallowedHost)
    return _page("400.html", 400, public_url=settings.PUBLIC_URL if wrong_host else "")


def too_large() -> HttpResponse:
    return _page("413.html", 413)


def not_saved(request: HttpRequest) -> HttpResponse:
    response = _page("503.html", 503, reading=request.method in ("GET", "HEAD"))
    response["Retry-After"] = "5"
    return response


def damaged() -> HttpResponse:
    return _page("damaged.html", 503)


def _page(template: str, status: int, **context: object) -> HttpResponse:
    return HttpResponse(render_to_string(template, context), status=status, headers=_NO_STORE)
