"""Which language a request is answered in.

A public page sets no cookie, so a reader's choice travels in the address, as `?lang=de`. What a
page asks for next, by a link, a form or a script, names that address in its Referer.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from tournaments.text.languages import speaking, supported

PARAMETER = "lang"

Environ = Mapping[str, Any]  # a request's META, which the server has before Django has a request
View = Callable[..., HttpResponse]


def language_of(environ: Environ) -> str:
    return in_address(environ) or in_referer(environ) or usual_language(environ)


def usual_language(environ: Environ) -> str:
    """What this browser gets from an address that names no language."""
    return in_cookie(environ) or _accepted(environ) or settings.LANGUAGE_CODE


def in_address(environ: Environ) -> str | None:
    return _in_query(environ.get("QUERY_STRING", ""))


def in_referer(environ: Environ) -> str | None:
    """Another site's `lang` says nothing about ours."""
    address, _, query = environ.get("HTTP_REFERER", "").partition("?")
    if not query or address.split("/")[2:3] != [environ.get("HTTP_HOST")]:
        return None
    return _in_query(query)


def in_cookie(environ: Environ) -> str | None:
    cookies, name = environ.get("HTTP_COOKIE", ""), settings.LANGUAGE_COOKIE_NAME
    return supported(parse_cookie(cookies).get(name, "")) if name in cookies else None


def with_language(address: str, language: str) -> str:
    """Leaves the rest of the query exactly as it was written."""
    parts = urlsplit(address)
    kept = [
        each for each in parts.query.split("&") if each.partition("=")[0] not in ("", PARAMETER)
    ]
    return parts._replace(query="&".join([*kept, f"{PARAMETER}={language}"])).geturl()


def in_language_of(row: str, *, on_request: bool = True) -> Callable[[View], View]:
    """For what is made for the hall: the projector, paper and downloads.

    It goes inside an access rule. `row` is the attribute of the view's second argument that holds
    the organiser's choice. With `on_request`, a `?lang=` in the address itself overrides that.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def worded(request: HttpRequest, subject: object, *args: Any, **kw: Any) -> HttpResponse:
            named = in_address(request.META) if on_request else None
            with speaking(named or getattr(subject, row).language):
                response = view(request, subject, *args, **kw)
                response["Content-Language"] = translation.get_language()
            return response

        worded.__dict__["ignores_reader"] = True
        return worded

    return decorate


def ignores_reader(view: Callable[..., Any]) -> bool:
    return getattr(view, "ignores_reader", False)


def follows_reader(request: HttpRequest) -> bool:
    return not (request.resolver_match and ignores_reader(request.resolver_match.func))


def cache_key(request: HttpRequest) -> str | None:
    """What tells the languages of one address apart, at one revision."""
    return translation.get_language() if follows_reader(request) else in_address(request.META)


def _in_query(query: str) -> str | None:
    if f"{PARAMETER}=" not in query:
        return None
    return supported(parse_qs(query).get(PARAMETER, [""])[-1])


def _accepted(environ: Environ) -> str | None:
    wishes = parse_accept_lang_header(environ.get("HTTP_ACCEPT_LANGUAGE", ""))
    return next(filter(None, (supported(code) for code, weight in wishes if weight)), None)
