"""Rate limits by address, high enough for a whole hall behind one router.

Each process counts for itself, in memory: a restart forgets, and N workers allow N times as much.
"""

import math
from collections.abc import Callable, Collection
from datetime import timedelta
from enum import Enum, auto
from functools import cache, wraps
from ipaddress import IPv6Network
from typing import Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from throttled import MemoryStore, Throttled, per_duration

_P = ParamSpec("_P")
_Response = TypeVar("_Response", bound=HttpResponseBase)


class Limit(Enum):
    CREATE = auto()
    SIGN_UP = auto()
    REPORT = auto()
    GENERATE = auto()
    PASSCODE = auto()
    SEARCH = auto()


# How many may come at once, and the seconds in which that allowance comes back.
_ALLOWANCES = {
    Limit.CREATE: (200, 3600),
    Limit.SIGN_UP: (2000, 3600),
    Limit.REPORT: (3000, 600),
    Limit.GENERATE: (300, 60),
    Limit.SEARCH: (1200, 60),
    Limit.PASSCODE: (20, 600),
}
_MOST_VISITORS = 10_000


@cache
def _limiter(limit: Limit) -> Throttled:
    """Each has its own store, so flooding one limit cannot evict a passcode guesser's count."""
    most, seconds = _ALLOWANCES[limit]
    return Throttled(
        using="token_bucket",
        quota=per_duration(timedelta(seconds=seconds), most),
        store=MemoryStore(options={"MAX_SIZE": _MOST_VISITORS}),
    )


def within_limit(request: HttpRequest, limit: Limit, key: str = "") -> bool:
    """Count one attempt, and say whether it may go ahead. Each `key` has its own allowance."""
    visitor = str(hash((_network(request), key)))  # of a fixed size, whatever the request holds
    return not _limiter(limit).limit(visitor).limited


def too_many(limit: Limit) -> HttpResponse:
    """The 429 page, which says how long to wait."""
    most, seconds = _ALLOWANCES[limit]
    wait = max(5, math.ceil(seconds / most))
    headers = {"Retry-After": str(wait), "Cache-Control": "no-store"}
    return HttpResponse(render_to_string("429.html", {"wait": wait}), status=429, headers=headers)


def limited(
    limit: Limit, methods: Collection[str] | None = None
) -> Callable[
    [Callable[Concatenate[HttpRequest, _P], _Response]],
    Callable[Concatenate[HttpRequest, _P], _Response | HttpResponse],
]:
    """Make a view answer 429 past the limit. Only `methods` count, if any are given."""

    def decorate(
        view: Callable[Concatenate[HttpRequest, _P], _Response],
    ) -> Callable[Concatenate[HttpRequest, _P], _Response | HttpResponse]:
        @wraps(view)
        def guarded(
            request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs
        ) -> _Response | HttpResponse:
            counts = methods is None or request.method in methods
            if counts and not within_limit(request, limit):
                return too_many(limit)
            return view(request, *args, **kwargs)

        return guarded

    return decorate


def reset() -> None:
    _limiter.cache_clear()


def _network(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    if ":" not in address:
        return address
    try:
        # One IPv6 customer has a whole /64 to choose addresses from.
        return str(IPv6Network((address.partition("%")[0], 64), strict=False))
    except ValueError:
        return address
