"""Text that is stored as a key with parameters, and worded in the language of whoever reads it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from django.conf import settings
from django.utils.translation import get_language

from tournaments.text.names import join_names
from tournaments.text.version1 import recognised
from tournaments.text.wordings import WORDINGS

_MOST_NAMED = 4


class _Named(Protocol):
    @property
    def name(self) -> str: ...


class Phrase:
    """A key of `WORDINGS` with its parameters. `str` words it.

    Parameters are data, never translated text: numbers, names, codes, other phrases, and lists of
    these. A player or a team is kept as its name.
    """

    def __init__(self, key: str, /, **parameters: _Parameter | Sequence[_Parameter]) -> None:
        self.key = key
        self.parameters = {name: _as_data(value) for name, value in parameters.items()}

    def __str__(self) -> str:
        wording: Any = WORDINGS[self.key]
        if callable(wording):
            return str(wording(**self.parameters))
        values = {
            name: join_names(value) if isinstance(value, list) else value
            for name, value in self.parameters.items()
        }
        return str(wording % values)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.parameters!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def __add__(self, other: Phrase) -> Phrase:
        return sentences(self, other)


_Parameter = str | int | Phrase | _Named | None


def sentences(*parts: Phrase) -> Phrase:
    return parts[0] if len(parts) == 1 else Phrase("sentences", parts=parts)


def each_once(phrases: Iterable[Phrase]) -> list[Phrase]:
    return list({repr(phrase): phrase for phrase in phrases}.values())


def some_of(names: Sequence[_Parameter], most: int = _MOST_NAMED) -> Phrase:
    """The first few names, and a count of the rest."""
    if len(names) > most:
        return Phrase("names-and-others", names=names[:most], count=len(names) - most)
    return Phrase("names", names=names)


def about_rounds(key: str, numbers: Iterable[int]) -> list[Phrase]:
    """A sentence that names these rounds, or nothing if there are none."""
    rounds = sorted(set(numbers))
    return [Phrase(key, rounds=rounds, count=len(rounds))] if rounds else []


def _as_data(value: Any) -> Any:
    if value is None or isinstance(value, str | int | Phrase):
        return value
    return list(map(_as_data, value)) if isinstance(value, list | tuple) else value.name


class PhraseEncoder(json.JSONEncoder):
    def default(self, o: Phrase) -> dict[str, Any]:
        return {"key": o.key, "with": o.parameters}


class PhraseDecoder(json.JSONDecoder):
    def decode(self, s: str, *args: Any, **kwargs: Any) -> Any:
        value = super().decode(s)
        return Phrase("version-1", text=value) if isinstance(value, str) else _from_json(value)


def _from_version_1(text: str) -> str:
    """In English it reads exactly as it was written."""
    return text if get_language() == settings.LANGUAGE_CODE else str(_from_json(recognised(text)))


WORDINGS["version-1"] = _from_version_1


def _from_json(value: Any) -> Any:
    if isinstance(value, dict):
        return Phrase(value["key"], **{k: _from_json(v) for k, v in value["with"].items()})
    return list(map(_from_json, value)) if isinstance(value, list) else value
