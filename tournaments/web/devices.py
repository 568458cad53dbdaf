"""Telling apart the browsers that share one link."""

from hashlib import sha256

from django.http import HttpRequest
from django.middleware.csrf import get_token


def device_of(request: HttpRequest) -> str:
    """A digest of the CSRF cookie, which every desk has: browsers keep only so many cookies."""
    if "CSRF_COOKIE" not in request.META:
        get_token(request)
    return sha256(request.META["CSRF_COOKIE"].encode()).hexdigest()[:16]
