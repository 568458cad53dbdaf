"""Caches that may hold people's names, which erasing a tournament must empty."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_caches: list[Any] = []


def name_cache(size: int) -> Callable[[F], F]:
    """An `lru_cache` that `forget_names` empties."""

    def decorate(function: F) -> F:
        _caches.append(lru_cache(maxsize=size)(function))
        return cast(F, _caches[-1])

    return decorate


def forget_names() -> None:
    for cache in _caches:
        cache.cache_clear()
