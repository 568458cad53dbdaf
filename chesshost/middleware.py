"""The site's middleware. Every poll passes through it, so it must stay cheap."""

import logging
import os
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.http import HttpRequest, HttpResponseBase

from chesshost import recovery, sqlite
from chesshost.views import rating_lists, status
from tournaments.web import lists_link

_Handler = Callable[[HttpRequest], HttpResponseBase]
_log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Exactly these: subclasses such as IntegrityError are our own mistakes, and answer 500.
_OUTAGES = (OperationalError, InterfaceError, InternalError, DatabaseError)


def behind_proxy(get_response: _Handler) -> _Handler:
    """With a public URL, take the visitor's address and scheme from the proxy."""
    if not settings.PUBLIC_URL:
        raise MiddlewareNotUsed
    https = settings.PUBLIC_URL.startswith("https://")

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        # A proxy that omits this header would otherwise cause a redirect loop.
        meta.setdefault("HTTP_X_FORWARDED_PROTO", "https" if https else "http")
        # Only the last entry is the proxy's own: the visitor can write the others.
        visitor = meta.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        if visitor and _is_proxy(meta.get("REMOTE_ADDR", ""), https):
            meta["REMOTE_ADDR"] = visitor
        return get_response(request)

    return middleware


def _is_proxy(peer: str, https: bool) -> bool:
    """HTTPS always ends at a proxy. Over HTTP, a private address may be a phone in the hall."""
    try:
        address = ip_address(peer.removeprefix("::ffff:"))
    except ValueError:
        return not peer  # A Unix socket.
    return address.is_loopback or (https and not address.is_global)


class Guard:
    """Sets the content policy, refuses oversized requests, and answers 503 to an outage."""

    def __init__(self, get_response: _Handler) -> None:
        self._get_response = get_response
        connection_created.connect(_expire_if_read_only)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = status.too_large() if _is_too_large(request) else self._get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if type(error) not in _OUTAGES:
            return None
        damaged = sqlite.is_damage(error)
        advice = f". {recovery.restore_advice()}" if damaged else ""
        _log.error("The database failed: %s%s", " ".join(str(error).split()), advice)
        if not connection.in_atomic_block:
            connection.close()  # The next request starts afresh.
        return status.damaged() if damaged else status.not_saved(request)


def _expire_if_read_only(connection: BaseDatabaseWrapper, **_: object) -> None:
    """A connection opened on a read-only disk stays read-only, so close it after this request."""
    if connection.vendor == "sqlite" and not os.access(connection.settings_dict["NAME"], os.W_OK):
        connection.close_at = 0


def _is_too_large(request: HttpRequest) -> bool:
    # Django's own limit leaves uploaded files out.
    try:
        length = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return False  # Django reads no body then.
    if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return False
    return not (request.path == rating_lists.PATH and lists_link.is_proven(request))
