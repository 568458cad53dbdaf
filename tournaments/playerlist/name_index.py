"""Telling whether a name is in a list already, however it is written."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from tournaments.text.identity import name_key
from tournaments.text.names import fold

T = TypeVar("T")


class NameIndex(Generic[T]):
    """Under "Ruiz, Ana" it finds "Ana Ruiz" and "Ruiz Ana", and the other way round."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        pairs = list(named)
        self._by_key = {key(name): each for key in (name_key, fold) for name, each in pairs}

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def get(self, name: str) -> T | None:
        return self._by_key.get(fold(name), self._by_key.get(name_key(name)))
