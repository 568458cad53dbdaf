"""Everyone whom a club knows: its members, and the guests who have played in its tournaments."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from django.db.models import QuerySet

from clubs.models import Club, Member
from tournaments.models import Player
from tournaments.text.identity import People, told_apart
from tournaments.text.localised import name_order

_MOST_PAIRS = 50


@dataclass(frozen=True)
class Person:
    row: Member  # a guest's is not saved: it is the member that they would become

    @property
    def key(self) -> str:
        return self.row.key

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def is_guest(self) -> bool:
        return self.row.pk is None

    @property
    def is_retired(self) -> bool:
        return self.row.status == Member.Status.RETIRED

    @property
    def details(self) -> str:
        """What tells namesakes apart."""
        row = self.row
        return " · ".join(
            filter(None, (row.club_name, row.birth_date, row.fide_id, row.national_id))
        )


class Directory:
    """Members first, then guests, each by name. Those who were erased or merged are not in it."""

    def __init__(self, club: Club) -> None:
        rows = list(Member.objects.filter(club=club.pk).order_by("pk"))
        listed = [row for row in rows if row.status in Member.LISTED]
        self.members = _by_name(listed)
        self.guests = _by_name(_guests(club))
        self.by_key = {person.key: person for person in (*self.members, *self.guests)}
        self.erased = {row.key for row in rows if row.status == Member.Status.ERASED}
        self._rows = {row.pk: row for row in rows}

    def with_id(self, pk: int) -> Person | None:
        """For someone who has been merged since a page was shown, whom they are now."""
        row = self._rows.get(pk)
        row = self._rows.get(row.merged_into_id or pk) if row else None
        return self.by_key.get(row.key) if row else None

    def likely_duplicates(self) -> list[tuple[Person, Person]]:
        """A member, and someone of the same or nearly the same name."""
        members = People(as_players(self.members))
        found: dict[frozenset[str], tuple[Person, Person]] = {}
        for player in as_players(self.by_key.values()):
            for other in (*members.namesakes(player), *members.similar(player)):
                keys = (other.member_key, player.member_key)
                if keys[0] != keys[1] and not told_apart(player, other):
                    found.setdefault(frozenset(keys), (self.by_key[keys[0]], self.by_key[keys[1]]))
            if len(found) >= _MOST_PAIRS:
                break
        return list(found.values())


def as_players(people: Iterable[Person]) -> list[Player]:
    """For `tournaments.text.identity`. Each has its `member_key`, and an id that is no row's."""
    players = [person.row.as_player() for person in people]
    for number, player in enumerate(players, 1):
        player.pk = number
    return players


def players_of(club: Club) -> QuerySet[Player]:
    """Those of its deleted tournaments too."""
    return Player.objects.filter(entrant__tournament__tie__club=club.pk)


def _guests(club: Club) -> list[Member]:
    """With their latest details, and the rating that they first came with."""
    players = players_of(club).filter(entrant__tournament__deleted_at=None)
    keys = Member.objects.filter(club=club.pk).values("key")
    theirs = players.exclude(member_key="").exclude(member_key__in=keys)
    first: dict[str, Player] = {}
    latest: dict[str, Player] = {}
    for player in theirs.order_by("entrant__tournament__starts_on", "pk"):
        first.setdefault(player.member_key, player)
        latest[player.member_key] = copy(player)
        latest[player.member_key].rating = first[player.member_key].rating
    return [Member.like(player) for player in latest.values()]


def _by_name(rows: Iterable[Member]) -> list[Person]:
    return [Person(row) for row in sorted(rows, key=lambda row: (name_order(row.name), row.key))]
