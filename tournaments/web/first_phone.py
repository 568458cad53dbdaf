"""Whether another device has reached this laptop, which shows that Wi-Fi and firewall allow it.

It is kept in memory: a laptop's server is one process, and public pages never write.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from sys import platform

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

from tournaments.web import address

_Handler = Callable[[HttpRequest], HttpResponseBase]

# The latest Host headers that other devices sent. On a new network the question is open again.
_reached: deque[str] = deque(maxlen=16)


@dataclass(frozen=True)
class FirstPhone:
    has_arrived: bool
    is_on_windows: bool


def watch(get_response: _Handler) -> _Handler:
    """Middleware. After the first phone, it costs a request one look-up."""
    if not settings.HAS_INSTALLATION_LINK:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.META.get("HTTP_HOST", "")
        if host not in _reached and not address.is_own(request.META.get("REMOTE_ADDR", "")):
            _reached.append(host)
        return get_response(request)

    return middleware


def first_phone(request: HttpRequest) -> FirstPhone | None:
    """For the address in this page's QR code. None on a server, or if no phone can come."""
    origin = address.phone_origin(request) if settings.HAS_INSTALLATION_LINK else None
    if not origin:
        return None
    has_arrived = origin.partition("://")[2] in _reached
    if address.listens_locally_only() and not has_arrived:
        return None
    return FirstPhone(has_arrived, is_on_windows=platform == "win32")


def forget() -> None:
    _reached.clear()
