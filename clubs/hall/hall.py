"""A club as anyone may see it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from zlib import crc32

from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from clubs.hall.career import Career, career_of
from clubs.hall.people import Person, people_by_key
from clubs.hall.programme import next_night, programme, taking_absences
from clubs.models import Club, Member
from clubs.public_columns import public_row
from clubs.records import Held, load_records
from containers.stamps import current_stamp
from tournaments.display.absences import rounds_to_miss
from tournaments.display.news import delay_for, roster_version
from tournaments.event import Event, load_event
from tournaments.models import Player, Tournament

_MOST_WINNERS = 3


@dataclass(frozen=True)
class Listing:
    """A tournament, in a list of them."""

    name: str
    slug: str
    day: date
    last_day: date
    field: int
    winners: list[str]


def public_stamp(slug: str) -> str | None:
    """It holds today's date, on which the next date and what is on now depend."""
    if (stamp := current_stamp(Club, slug)) is None:
        return None
    series, _, revision = stamp.rpartition(".")
    return f"{series}{timezone.localdate().toordinal():x}.{revision}"


def load_hall(club: Club) -> Hall:
    """The stamp is read first, so the rest is never older than that says."""
    stamp = public_stamp(club.slug) or ""
    return Hall(Club.objects.filter(pk=club.pk).first() or club, stamp)


class Hall:
    """What has no underscore is public. Properties make no query, so templates may use them."""

    def __init__(self, club: Club, stamp: str) -> None:
        self.club, self.slug, self.stamp = public_row(club), club.slug, stamp
        self.today = timezone.localdate()
        self._club, self._records = club, load_records(club)
        self._by_key = people_by_key(club, self._records)
        self._keys = {person.id: key for key, person in self._by_key.items()}
        self._programme = found = programme(self._records.tournaments, self.today)
        self._taking_absences = taking_absences([*found.now, *found.coming, *found.under_way])
        rows = Tournament.objects.in_bulk([held.id for held in found.now])
        self.now = [load_event(rows[held.id]).public for held in found.now if held.id in rows]

    @cached_property
    def people(self) -> Mapping[int, Person]:
        """By member id, from A to Z."""
        return {p.id: p for p in sorted(self._by_key.values(), key=lambda p: (p.search, p.id))}

    def merges(self) -> Mapping[int, int]:
        """The id of each merged duplicate, and of the member who they are now."""
        rows = Member.objects.filter(club=self._club.pk, status=Member.Status.MERGED)
        return {pk: into for pk, into in rows.values_list("pk", "merged_into") if into}

    def person(self, member_id: int) -> Person | None:
        """Of a merged duplicate, the member who they are now."""
        return self.people.get(member_id) or self.people.get(self.merges().get(member_id, 0))

    def career(self, person: Person) -> Career:
        return career_of(self._club, self._records, self._by_key, self._keys[person.id])

    @property
    def playing(self) -> list[Event]:
        return [event for event in self.now if not event.tournament.finished]

    @property
    def max_delay(self) -> int:
        return delay_for(sum(len(event.players) for event in self.now))

    @property
    def next_night(self) -> date | None:
        """Once today's play has been set up, it is the one after."""
        return next_night(self._club, self.today + timedelta(days=bool(self._programme.now)))

    @property
    def coming(self) -> list[Listing]:
        return self._listed(self._programme.coming)

    @property
    def under_way(self) -> list[Listing]:
        return self._listed(self._programme.under_way)

    @cached_property
    def _archive(self) -> list[Held]:
        """All that are in none of the other lists, latest first."""
        shown = {*self._programme.now, *self._programme.coming, *self._programme.under_way}
        return [held for held in reversed(self._records.tournaments) if held not in shown]

    @property
    def archive_size(self) -> int:
        return len(self._archive)

    def archive(self, places: Iterable[int]) -> list[Listing]:
        return self._listed([self._archive[place] for place in places])

    def _listed(self, tournaments: Sequence[Held]) -> list[Listing]:
        return [
            Listing(held.name, held.slug, held.day, held.last_day, held.field, self._winners(held))
            for held in tournaments
        ]

    def _winners(self, held: Held) -> list[str]:
        """Nobody if a guest is among them: only members' names are at hand."""
        keys = held.winners
        known = len(keys) <= _MOST_WINNERS and all(key in self._by_key for key in keys)
        return [self._by_key[key].name for key in keys] if known else []

    @property
    def roster_version(self) -> str:
        """Changes with `roster`, but not with every result."""
        parts = [self._club.revision, *((event.slug, roster_version(event)) for event in self.now)]
        return f"{crc32(repr(parts).encode()):x}"

    def roster(self, slug: str, *, with_names: bool) -> dict[str, object]:
        """For static/members.js: who is who in one tournament, or else in all that are on now."""
        if slug:
            held = [each for each in self._records.tournaments if each.slug == slug]
        else:
            held = self._programme.now
        players = {reverse("pairings", args=[h.slug]): self._members_in(h) for h in held}
        roster: dict[str, object] = {"players": players, "merged": self.merges()}
        if with_names:
            roster["names"] = {person.id: person.name for person in self.people.values()}
            roster["absences"] = sorted(self.may_send_absence)
        return roster

    def _members_in(self, held: Held) -> dict[int, int]:
        """Each member's id, by the id of their player."""
        players = Player.objects.filter(entrant__tournament=held.id).values_list("pk", "member_key")
        return {pk: self._by_key[key].id for pk, key in players if key in self._by_key}

    @cached_property
    def may_send_absence(self) -> set[int]:
        """The ids of the members who are entered in a tournament that takes "not coming"."""
        keys = {key for held in self._taking_absences for key in held.members}
        return {person.id for key, person in self._by_key.items() if key in keys}

    def absence_forms(self, person: Person) -> list[tuple[str, str]]:
        """The name of each tournament that they can miss, and the address of its form."""
        forms = []
        for row in Tournament.objects.filter(pk__in=[held.id for held in self._taking_absences]):
            event = load_event(row)
            for player in event.players.values():
                competitor = event.competitors[player.entrant_id]
                if player.member_key == self._keys[person.id] and rounds_to_miss(event, competitor):
                    forms.append((row.name, reverse("not-coming", args=[row.slug, player.pk])))
        return forms
