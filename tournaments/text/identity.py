"""Who is the same person: IDs decide first, then the date of birth, then the name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Generic, Protocol, TypeVar

from django.utils.functional import cached_property

from tournaments.text.names import fold, given_name_first

_SHORTEST_WORD = 3  # initials differ by a letter on purpose
_SHORTEST_NAME = 6
_MOST_NAMESAKES = 20  # keeps a list with one name on every line quick


class Person(Protocol):
    """A stored player, or a line of a list. All are text, but mypy cannot match a model field."""

    @property
    def name(self) -> Any: ...
    @property
    def club(self) -> Any: ...
    @property
    def fide_id(self) -> Any: ...
    @property
    def national_id(self) -> Any: ...
    @property
    def birth_date(self) -> Any: ...
    @property
    def age(self) -> Any: ...


P = TypeVar("P", bound=Person)


def name_key(name: str) -> str:
    """The same for "Núñez, Ana" and "ana nunez"."""
    return fold(given_name_first(name))


def same_ids(one: Person, other: Person) -> bool | None:
    """None if they have no kind of ID in common. FIDE's is asked first."""
    for ours, theirs in zip(_ids(one), _ids(other), strict=True):
        if ours and theirs:
            return ours == theirs
    return None


def same_birth(one: Person, other: Person) -> bool | None:
    """A year alone agrees with every date in it. None if it is not known of both."""
    if one.birth_date and other.birth_date:
        return all(a == b for a, b in zip(one.birth_date, other.birth_date, strict=False))
    return bool(one.age == other.age) if one.age and other.age else None


def same_club(one: Person, other: Person) -> bool | None:
    return fold(one.club) == fold(other.club) if one.club and other.club else None


def told_apart(one: Person, other: Person) -> bool:
    """Whether two of one name are known to be two people. A rating is no proof: it changes."""
    if (same := same_ids(one, other)) is not None:
        return not same
    return same_birth(one, other) is False or same_club(one, other) is False


class People(Generic[P]):
    """Finds people by ID, by name however it is written, and by a name that is nearly theirs."""

    def __init__(self, people: Iterable[P] = ()) -> None:
        self._all: list[P] = []
        self._by_key: defaultdict[object, list[int]] = defaultdict(list)
        for person in people:
            self.add(person)

    def add(self, person: P) -> None:
        for key in (*_name_keys(person), *_id_keys(person)):
            self._by_key[key].append(len(self._all))
        self._all.append(person)
        vars(self).pop("_by_spelling", None)

    def with_id(self, person: Person) -> P | None:
        found = self._find(self._by_key, _id_keys(person))
        return next((other for other in found if same_ids(person, other)), None)

    def namesakes(self, person: Person) -> list[P]:
        return self._find(self._by_key, _name_keys(person))[:_MOST_NAMESAKES]

    def twin(self, person: Person) -> P | None:
        """Someone of this name whom nothing tells apart from them."""
        return next((p for p in self.namesakes(person) if not told_apart(person, p)), None)

    def only_twin(self, person: Person) -> P | None:
        """The same, but None if it could be either of two."""
        twins = [p for p in self.namesakes(person) if not told_apart(person, p)]
        return twins[0] if len(twins) == 1 else None

    def similar(self, person: Person) -> list[P]:
        """Those whose name is one slip of the pen away, or has its words in another order."""
        keys = _name_keys(person)
        found = self._find(self._by_spelling, _spellings(person.name))
        return [other for other in found if not keys & _name_keys(other)]

    @cached_property
    def _by_spelling(self) -> dict[object, list[int]]:
        places = defaultdict[object, list[int]](list)
        for place, person in enumerate(self._all):
            for spelling in _spellings(person.name):
                places[spelling].append(place)
        return places

    def _find(self, index: dict[object, list[int]], keys: Iterable[object]) -> list[P]:
        return [self._all[at] for at in sorted({at for key in keys for at in index.get(key, ())})]


def _ids(person: Person) -> tuple[str, str]:
    return person.fide_id.lstrip("0"), person.national_id.upper().lstrip("0")


def _id_keys(person: Person) -> list[tuple[int, str]]:
    return [(kind, value) for kind, value in enumerate(_ids(person)) if value]


def _name_keys(person: Person) -> set[str]:
    """Under "Ruiz, Ana" are found both "Ana Ruiz" and "Ruiz Ana"."""
    return {fold(person.name), name_key(person.name)}


def _spellings(name: str) -> Iterator[str]:
    """Two names share one of these if a letter was added, dropped, changed or swapped."""
    key = name_key(name)
    if len(key) < _SHORTEST_NAME:
        return
    words = key.split()
    yield key
    yield " ".join(sorted(words))
    for index, word in enumerate(words):
        for at in range(len(word)) if len(word) >= _SHORTEST_WORD and word.isalpha() else ():
            yield " ".join([*words[:index], word[:at] + word[at + 1 :], *words[index + 1 :]])
