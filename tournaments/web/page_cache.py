"""Public pages, kept compressed for as long as their revision is the current one."""

from __future__ import annotations

import gzip
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic

from cachetools import LRUCache
from django.http import HttpRequest, HttpResponse

from tournaments.web import languages
from tournaments.web.address import phone_origin

_MOST_BYTES = 48 * 1024 * 1024
_LEAST_BYTES = _MOST_BYTES // 4000
# A page this long, compressed, takes tens of milliseconds to render: a round of some 250 players.
_LONG_PAGE_BYTES = 8000
_BYTES_A_SECOND = 100_000  # polls have a long page rendered no faster than this
_MOST_SECONDS_BEHIND = 0.75


class PublicAnswer(HttpResponse):
    """A response that is the same for every visitor, so the server may reuse it."""


@dataclass(frozen=True)
class _Rendering:
    stamp: str
    headers: dict[str, str]
    body: bytes
    made_at: float


@dataclass
class _Page:
    """The latest rendering of one address. Its lock lets one thread render at a time."""

    lock: Lock = field(default_factory=Lock)
    rendering: _Rendering | None = None
    current_at: float = 0  # when it was last known to be of the current revision

    @property
    def size(self) -> int:
        return len(self.rendering.body) if self.rendering else 0


# Counting each page as at least _LEAST_BYTES bounds the number of pages too.
_pages: LRUCache[Hashable, _Page] = LRUCache(_MOST_BYTES, lambda page: max(page.size, _LEAST_BYTES))
_pages_lock = Lock()


def _unchanged() -> HttpResponse:
    return PublicAnswer(status=204, headers={"Cache-Control": "no-store"})


def _retry_later() -> HttpResponse:
    return PublicAnswer(status=204, headers={"Cache-Control": "no-store", "Retry-After": "1"})


def is_current(request: HttpRequest, stamp: str) -> bool:
    """Whether a polling page is up to date. One with a QR code also says where that leads."""
    if request.GET.get("have") != stamp:
        return False
    return "origin" not in request.GET or request.GET["origin"] == (phone_origin(request) or "")


def cached_page(
    request: HttpRequest, stamp: str, render: Callable[[], HttpResponse]
) -> HttpResponse:
    """A visit gets the page at `stamp`. A poll, being repeated, may get a slightly older one."""
    have = request.GET.get("have")
    if is_current(request, stamp):
        return _unchanged()
    # A poll differs from a visit only by `have` and `origin`, so the two share a page.
    query = tuple(item for item in sorted(request.GET.items()) if item[0] not in ("have", "origin"))
    # A page depends on the Host header only through the address that it gives to phones.
    address = hash((request.path, query)), request.path[:80], phone_origin(request)
    key = address, languages.cache_key(request)
    with _pages_lock:
        page = _pages.setdefault(key, _Page())
    rendering = page.rendering
    if rendering and rendering.stamp == stamp:
        page.current_at = monotonic()
        return _answer(request, rendering)
    if have and rendering and _should_put_off_rendering(page, rendering, stamp):
        adds_nothing = have == rendering.stamp or _is_before(rendering.stamp, have)
        if adds_nothing or monotonic() - page.current_at > _MOST_SECONDS_BEHIND:
            return _retry_later()
        return _answer(request, rendering)
    with page.lock:
        rendering = page.rendering
        if not (rendering and (rendering.stamp == stamp or _is_before(stamp, rendering.stamp))):
            response = render()
            if response.status_code != 200 or "Retry-After" in response.headers:
                return response
            rendering = _compressed(response, stamp)
            page.current_at = rendering.made_at
            page.rendering = rendering
            with _pages_lock:
                # Stored again so that its new size counts, unless it was dropped meanwhile.
                if _pages.get(key) is page:
                    _pages[key] = _pages.pop(key)
    return _answer(request, rendering)


def _should_put_off_rendering(page: _Page, old: _Rendering, stamp: str) -> bool:
    """Whether another thread is rendering the page, or it is long and was only just rendered."""
    size = len(old.body)
    too_soon = size >= _LONG_PAGE_BYTES and monotonic() - old.made_at < size / _BYTES_A_SECOND
    return (too_soon or page.lock.locked()) and _is_before(old.stamp, stamp)


def _is_before(stamp: str, other: str) -> bool:
    """Only revisions of one epoch and build have an order. `stamp` may be anything at all."""
    (series, _, revision), (other_series, _, later) = stamp.rpartition("."), other.rpartition(".")
    return series == other_series and (len(revision), revision) < (len(later), later)


def _compressed(response: HttpResponse, stamp: str) -> _Rendering:
    headers = {**response.headers, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    return _Rendering(stamp, headers, gzip.compress(response.content, compresslevel=5), monotonic())


def _answer(request: HttpRequest, rendering: _Rendering) -> HttpResponse:
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return PublicAnswer(
            rendering.body, headers=rendering.headers | {"Content-Encoding": "gzip"}
        )
    return PublicAnswer(gzip.decompress(rendering.body), headers=rendering.headers)


def forget_pages() -> None:
    with _pages_lock:
        _pages.clear()
