"""Public pages, kept compressed for as long as their revision is the current one."""

from __future__ import annotations

import gzip
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from tournaments.web.address import phone_origin

_MOST_PAGES = 4000
_MOST_BYTES = 48 * 1024 * 1024
# A page this long, compressed, takes tens of milliseconds to render: a round of some 250 players.
_LONG = 8000
_BYTES_A_SECOND = 100_000  # the longer a page, the longer it rests between renderings
_MOST_SECONDS_BEHIND = 0.75


class PublicAnswer(HttpResponse):
    """The same for whoever asks, so the server may repeat it."""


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


class _Shelf:
    """The pages asked for most lately, within both limits."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._pages: OrderedDict[Hashable, _Page] = OrderedDict()
        self._bytes = 0

    def page(self, key: Hashable) -> _Page:
        with self._lock:
            page = self._pages.setdefault(key, _Page())
            self._pages.move_to_end(key)
            while len(self._pages) > _MOST_PAGES or self._bytes > _MOST_BYTES:
                self._bytes -= self._pages.popitem(last=False)[1].size
            return page

    def fill(self, key: Hashable, page: _Page, rendering: _Rendering) -> None:
        with self._lock:
            if self._pages.get(key) is page:
                self._bytes += len(rendering.body) - page.size
            page.rendering = rendering

    def clear(self) -> None:
        with self._lock:
            self._pages.clear()
            self._bytes = 0


_shelf = _Shelf()


def _unchanged() -> HttpResponse:
    return PublicAnswer(status=204, headers={"Cache-Control": "no-store"})


def _not_yet() -> HttpResponse:
    return PublicAnswer(status=204, headers={"Cache-Control": "no-store", "Retry-After": "1"})


def cached_page(
    request: HttpRequest, stamp: str, render: Callable[[], HttpResponse]
) -> HttpResponse:
    """A visit gets the page at `stamp`. A poll will come again, so it may get the one before."""
    have = request.GET.get("have")
    if have == stamp:
        return _unchanged()
    # A poll differs from a visit only by `have`, so the two share a page.
    query = tuple(item for item in sorted(request.GET.items()) if item[0] != "have")
    # The phones' origin stands for the host: it is all of the host that a page may show.
    key = hash((request.path, query)), request.path[:80], phone_origin(request), get_language()
    page = _shelf.page(key)
    rendering = page.rendering
    if rendering and rendering.stamp == stamp:
        page.current_at = monotonic()
        return _answer(request, rendering)
    if have and rendering and _is_spared(page, rendering, stamp):
        adds_nothing = have == rendering.stamp or _is_before(rendering.stamp, have)
        if adds_nothing or monotonic() - page.current_at > _MOST_SECONDS_BEHIND:
            return _not_yet()
        return _answer(request, rendering)
    with page.lock:
        rendering = page.rendering
        if not (rendering and (rendering.stamp == stamp or _is_before(stamp, rendering.stamp))):
            response = render()
            if response.status_code != 200 or "Retry-After" in response.headers:
                return response
            rendering = _compressed(response, stamp)
            page.current_at = rendering.made_at
            _shelf.fill(key, page, rendering)
    return _answer(request, rendering)


def _is_spared(page: _Page, old: _Rendering, stamp: str) -> bool:
    """Polls neither queue for a page, nor have a long one rendered again after every result."""
    size = len(old.body)
    rests = size >= _LONG and monotonic() - old.made_at < size / _BYTES_A_SECOND
    return (rests or page.lock.locked()) and _is_before(old.stamp, stamp)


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
    _shelf.clear()
