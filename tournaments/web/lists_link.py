"""Who may load rating lists: the laptop's own browser, or one with the link made for that.

A server has no installation link, and its passcode is shared with every organiser.
"""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from tournaments.models import Link
from tournaments.web import browsers


def replace() -> str:
    """The path of a new link, which opens nothing else. An earlier one stops working."""
    link = Link()
    _file().touch(mode=0o600)
    _file().write_text(link.secret, encoding="ascii")
    return f"{reverse('rating-lists')}?key={link.secret}"


def is_secret(secret: str) -> bool:
    return any(constant_time_compare(secret, link.secret) for link in _stored())


def is_claimed(request: HttpRequest) -> bool:
    """For showing a link. Never let it in on this."""
    return browsers.claims_installation(request) or bool(browsers.claimed_above(request, _stored()))


def is_proven(request: HttpRequest) -> bool:
    """Under /key/."""
    return browsers.proves_installation(request) or bool(browsers.proven_above(request, _stored()))


def _file() -> Path:
    return Path(settings.DATA_DIR, "rating-lists-link")


def _stored() -> list[Link]:
    try:
        secret = _file().read_text(encoding="ascii", errors="replace").strip()
    except OSError:
        return []
    return [Link(secret=secret)] if secret else []
