"""Public pages, kept compressed for as long as their revision is the current one."""

from __future__ import annotations

import gzip
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from tournaments.address import phone_origin

_MOST_PAGES = 4000
_MOST_BYTES = 48 * 1024 * 1024


@dataclass
class _Page:
    """The latest rendering of one address. Its lock lets one thread render while others wait."""

    lock: Lock = field(default_factory=Lock)
    stamp: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""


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
                self._bytes -= len(self._pages.popitem(last=False)[1].body)
            return page

    def fill(self, key: Hashable, page: _Page, body: bytes) -> None:
        with self._lock:
            if self._pages.get(key) is page:
                self._bytes += len(body) - len(page.body)
            page.body = body

    def clear(self) -> None:
        with self._lock:
            self._pages.clear()
            self._bytes = 0


_shelf = _Shelf()


def cached_page(
    request: HttpRequest, stamp: str, render: Callable[[], HttpResponse]
) -> HttpResponse:
    # A poll differs from a visit only by `have`, so the two share a page.
    query = tuple(item for item in sorted(request.GET.items()) if item[0] != "have")
    # The phones' origin stands for the host: it is all of the host that a page may show.
    key = hash((request.path, query)), request.path[:80], phone_origin(request), get_language()
    page = _shelf.page(key)
    with page.lock:
        if page.stamp != stamp:
            response = render()
            if response.status_code != 200:
                return response
            page.stamp, page.headers = stamp, dict(response.headers)
            _shelf.fill(key, page, gzip.compress(response.content, compresslevel=5))
        headers, body = page.headers, page.body
    headers = {**headers, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(body, headers={**headers, "Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(body), headers=headers)


def forget_pages() -> None:
    _shelf.clear()
