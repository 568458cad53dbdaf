"""Static files with no build step: compressed in memory, and versioned by their content.

WhiteNoise's own hashing needs `collectstatic`. Run at each start, that writes over 200 files and
fails on a full disk; kept between starts, its copies could be left broken by a power cut.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

_FOR_EVER = "public, max-age=31536000, immutable"
# Sent in front of a file, which saves each phone a request.
_PREPENDED = {"live.js": "vendor/idiomorph.min.js"}


@cache
def _content(name: str) -> bytes:
    path = finders.find(name)
    if not path:
        raise ValueError(f"There is no static file {name!r}.")
    first = _content(_PREPENDED[name]) + b"\n" if name in _PREPENDED else b""
    return first + Path(path).read_bytes()


@cache
def _version(name: str) -> str:
    return hashlib.sha256(_content(name)).hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name), mtime=0)


class VersionedStorage(StaticFilesStorage):
    """Makes `{% static %}` give a URL that changes when the file does."""

    def url(self, name: str | None) -> str:
        url = super().url(name)
        return f"{url}?v={_version(name)}" if name else url


class StaticFiles(WhiteNoiseMiddleware):
    """WhiteNoise alone compresses and versions only what `collectstatic` has prepared."""

    def serve(self, static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:  # type: ignore[override]
        name = request.path_info.removeprefix(self.static_prefix)
        response: HttpResponseBase = super().serve(static_file, request)  # type: ignore[no-untyped-call]
        wants_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if request.method == "GET" and response.status_code == 200:
            response = _with_body(response, _compressed(name) if wants_gzip else _content(name))
            if wants_gzip:
                response["Content-Encoding"] = "gzip"
        response["Vary"] = "Accept-Encoding"
        current = request.META.get("QUERY_STRING") == f"v={_version(name)}"
        response["Cache-Control"] = _FOR_EVER if current else "no-cache"
        return response


def _with_body(plain: HttpResponseBase, body: bytes) -> HttpResponse:
    # Not plain.close(), which would also tell Django that the request has finished.
    plain.file_to_stream.close()  # type: ignore[attr-defined]
    response = HttpResponse(body, headers=plain.headers)
    response["Content-Length"] = len(body)
    response["ETag"] = f"W/{plain['ETag']}"
    return response
