"""From a club's people to a tournament's players, and back."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from django.utils.functional import cached_property

from clubs.models import Club, Member, new_member_key, player_column
from clubs.people import Directory, Person, as_players
from clubs.records import Records, load_records
from tournaments.models import Player
from tournaments.text.identity import People


class Entering:
    """For one tournament. `by_club_rating`: its players are given their club ratings."""

    def __init__(self, club: Club, *, by_club_rating: bool) -> None:
        self.directory = Directory(club)
        self._club, self._by_club_rating = club, by_club_rating

    def player(self, person: Person) -> Player:
        """Not yet saved."""
        player = person.row.as_player()
        if self._by_club_rating:
            player.rating = min(max(self._records.rating(person.key).value, 1), 4000)
        return player

    def recognise(self, typed: Player, taken: Collection[str]) -> Person | None:
        """Only if it can be nobody else. `taken` are the keys of those who are in already."""
        for known in (self._members, self._guests):
            found = known.with_id(typed) or known.only_twin(typed)
            if found and found.member_key not in taken:
                return self.directory.by_key[found.member_key]
        return None

    def might_be(self, typed: Player) -> Player | None:
        """A member whom someone who was not recognised resembles."""
        return next(iter(self._members.namesakes(typed) or self._members.similar(typed)), None)

    def identified(self, typed: Player, person: Person | None) -> dict[str, object]:
        """The columns that make a typed player that person, or a new guest. Typed details stay."""
        if person is None:
            return {"member_key": new_member_key()}
        known = self.player(person)
        gaps = (c for c in map(player_column, Member.DETAILS) if not getattr(typed, c))
        return {column: getattr(known, column) for column in ("member_key", "name", *gaps)}

    def identify_all(self, typed: Iterable[Player], taken: Collection[str]) -> None:
        """For players that are not yet saved."""
        taken = set(taken)
        for player in typed:
            vars(player).update(self.identified(player, self.recognise(player, taken)))
            taken.add(player.member_key)

    @cached_property
    def _records(self) -> Records:
        return load_records(self._club)

    @cached_property
    def _members(self) -> People[Player]:
        return People(as_players(self.directory.members))

    @cached_property
    def _guests(self) -> People[Player]:
        return People(as_players(self.directory.guests))
