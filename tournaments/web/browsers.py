"""The links that a browser has opened, kept by the server because browsers keep few cookies.

A browser's secret cookie is sent only to /key/. Everywhere else it sends the secret's hash, which
can list its tournaments but opens none: to get in, it is redirected through /key/again/.

Someone else may have planted those cookies. So links are stored under the hash and a token, and
each new link changes the token: an earlier cookie opens only what it opened before.
"""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlencode

from tournaments.models import HeldLink, Link, Tournament
from tournaments.models.tournament import BaseLink, new_secret

L = TypeVar("L", bound=BaseLink)

AGAIN = "again"  # takes the place of a secret in /key/SECRET/
_SECRET_COOKIE, _SECRET_PATH = "browser-key", "/key/"
_ID_COOKIE = "browser"
_ID = re.compile(r"([0-9a-f]{64})\.([0-9a-f]{0,32})\.([0-9a-f]{0,32})\.([0-9]{1,7})")
_MOST_HELD = 1_000
_RENEWED_AFTER_DAYS = 7
_A_YEAR = 365 * 24 * 60 * 60


class _Browser(NamedTuple):
    """What the cookie that is sent everywhere says."""

    secret_hash: str
    token: str = ""
    earlier_token: str = ""
    renewed: int = 0  # the day when the secret's cookie was last set

    @property
    def id(self) -> str:
        return _hash(f"{self.secret_hash}.{self.token}")


def installation_secret() -> str:
    return salted_hmac("installation link", "", algorithm="sha256").hexdigest()[:32]


def is_installation_secret(secret: str) -> bool:
    return settings.HAS_INSTALLATION_LINK and constant_time_compare(secret, installation_secret())


def remember(request: HttpRequest, response: HttpResponse, link: Link) -> None:
    _hold(request, response, link.secret, link=link)


def remember_installation(request: HttpRequest, response: HttpResponse) -> None:
    remember_above(request, response, installation_secret())


def remember_above(request: HttpRequest, response: HttpResponse, secret: str) -> None:
    _hold(request, response, secret, installation=_hash(secret))


def claimed_above(request: HttpRequest, links: Iterable[L]) -> list[L]:
    """Those of these links that /key/again/ would give this browser. Never let it in on this."""
    return _held_above(_claimed_id(request), links)


def proven_above(request: HttpRequest, links: Iterable[L]) -> list[L]:
    secret = request.COOKIES.get(_SECRET_COOKIE)
    return _held_above(_with_secret(request, secret).id, links) if secret else []


def _held_above(browser: str, links: Iterable[L]) -> list[L]:
    links = list(links)
    if not links:
        return []
    held = _held(browser)
    hashes = set(held.filter(link=None).values_list("installation", flat=True))
    every = _holds_installation(held)
    return [
        link
        for link in links
        if _hash(link.secret) in hashes or (every and link.role == Link.Role.ORGANISER)
    ]


def claims_installation(request: HttpRequest) -> bool:
    """For showing a link. Never let it in on this."""
    return _holds_installation(_held(_claimed_id(request)))


def proves_installation(request: HttpRequest) -> bool:
    """Under /key/."""
    secret = request.COOKIES.get(_SECRET_COOKIE)
    return _holds_installation(_held(_with_secret(request, secret).id)) if secret else False


def tournaments_of(request: HttpRequest) -> Q:
    """A filter for those that this browser can get into."""
    held = _held(_claimed_id(request))
    if _holds_installation(held):
        return Q(pk__isnull=False)
    return Q(pk__in=held.exclude(link=None).values("link__tournament"))


def claimed_link(request: HttpRequest, tournament: Tournament) -> Link | None:
    """What /key/again/ would give this browser. Never let it in on this alone."""
    return _best_link(_claimed_id(request), tournament)


def proven_link(request: HttpRequest, tournament: Tournament) -> Link | None:
    secret = request.COOKIES.get(_SECRET_COOKIE)
    return _best_link(_with_secret(request, secret).id, tournament) if secret else None


def renewal_is_due(request: HttpRequest) -> bool:
    browser = _claimed(request)
    return browser is not None and abs(_today() - browser.renewed) > _RENEWED_AFTER_DAYS


def go_through_key(request: HttpRequest) -> HttpResponse:
    query = urlencode({"next": request.get_full_path()})
    return redirect(f"{reverse('key', args=[AGAIN])}?{query}")


def renew(request: HttpRequest, response: HttpResponse) -> None:
    """Under /key/. A browser that has lost its secret loses the hash too, so it cannot loop."""
    if secret := request.COOKIES.get(_SECRET_COOKIE):
        _set_secret_cookie(response, secret)
        _set_id_cookie(response, _with_secret(request, secret))
    else:
        response.delete_cookie(_ID_COOKIE, samesite="Lax")


def set_cookie(response: HttpResponseBase, name: str, value: str, path: str) -> None:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_cookie(
        name, value, _A_YEAR, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def _hold(request: HttpRequest, response: HttpResponse, link_secret: str, **what: Any) -> None:
    browser = claimed = _claimed(request)
    if browser is None or request.path.startswith(_SECRET_PATH):
        secret = request.COOKIES.get(_SECRET_COOKIE) or new_secret()
        _set_secret_cookie(response, secret)
        browser = _with_secret(request, secret)
    with suppress(DatabaseError):  # On a full disk the desk still opens, by its own cookie.
        if not _held(browser.id).filter(**what).exists():
            browser = _with_one_more(browser, link_secret, HeldLink(**what))
    if browser != claimed or _SECRET_COOKIE in response.cookies:
        _set_id_cookie(response, browser)


@transaction.atomic
def _with_one_more(browser: _Browser, link_secret: str, new: HeldLink) -> _Browser:
    """The browser with its next token, which takes the link's secret to work out.

    The present token's rows stay until the next one is used, for this answer may never arrive.
    """
    token = _hash(f"{browser.id}.{link_secret}")[:32]
    after = browser._replace(token=token, earlier_token=browser.token)
    kept = _held(browser.id).order_by("-installation", "-pk")[: _MOST_HELD - 1]
    rows = [*reversed(list(kept)), new]
    _held(browser._replace(token=browser.earlier_token).id).delete()
    _held(after.id).delete()  # from the same request, sent twice
    HeldLink.objects.bulk_create(
        HeldLink(browser=after.id, link_id=row.link_id, installation=row.installation)
        for row in rows
    )
    return after


def _best_link(browser: str, tournament: Tournament) -> Link | None:
    """The installation's link counts as the organiser's."""
    if not browser:
        return None
    if _holds_installation(_held(browser)):
        return tournament.links.filter(role=Link.Role.ORGANISER).first()
    links = tournament.links.filter(holders__browser=browser).order_by("-holders__pk")
    return min(links, key=lambda link: link.role != Link.Role.ORGANISER, default=None)


def _holds_installation(held: QuerySet[HeldLink]) -> bool:
    return (
        settings.HAS_INSTALLATION_LINK
        and held.filter(installation=_hash(installation_secret())).exists()
    )


def _held(browser: str) -> QuerySet[HeldLink]:
    return HeldLink.objects.filter(browser=browser) if browser else HeldLink.objects.none()


def _claimed(request: HttpRequest) -> _Browser | None:
    found = _ID.fullmatch(request.COOKIES.get(_ID_COOKIE, ""))
    return _Browser(found[1], found[2], found[3], int(found[4])) if found else None


def _claimed_id(request: HttpRequest) -> str:
    browser = _claimed(request)
    return browser.id if browser else ""


def _with_secret(request: HttpRequest, secret: str) -> _Browser:
    """The browser as its secret proves it to be, whatever hash it has claimed."""
    claimed = _claimed(request) or _Browser("")
    return claimed._replace(secret_hash=_hash(secret), renewed=_today())


def _set_secret_cookie(response: HttpResponse, secret: str) -> None:
    set_cookie(response, _SECRET_COOKIE, secret, _SECRET_PATH)


def _set_id_cookie(response: HttpResponse, browser: _Browser) -> None:
    set_cookie(response, _ID_COOKIE, ".".join(map(str, browser)), "/")


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _today() -> int:
    return timezone.now().toordinal()
