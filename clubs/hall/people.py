"""Members as the public sees them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import cached_property

from clubs.hall.names import public_names
from clubs.models import Club, Member
from clubs.records import Rating, Records
from tournaments.text.names import fold, is_found


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    url: str
    rating: Rating
    is_retired: bool

    @cached_property
    def search(self) -> str:
        return fold(self.name)


def people_by_key(club: Club, records: Records) -> dict[str, Person]:
    """Those who have a page."""
    names, home = public_names(club), club.url("member-list")
    members = Member.objects.filter(club=club.pk, status__in=Member.LISTED)
    return {
        key: Person(
            pk, names[key], f"{home}{pk}/", records.rating(key), status == Member.Status.RETIRED
        )
        for pk, key, status in members.values_list("pk", "key", "status")
        if key in names  # not if they were added this moment
    }


def search(people: Iterable[Person], typed: str) -> list[Person]:
    words = fold(typed).split()
    return [person for person in people if is_found(words, person.search, person.name)]
