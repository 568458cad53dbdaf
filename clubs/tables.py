"""A club's season tables and rating list, under the names that a page may show."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from clubs.models import Club, Member
from clubs.rating_list import RatingList, rating_list
from clubs.records import load_records
from clubs.seasons.calendar import calendars, running
from clubs.seasons.categories import Category
from clubs.seasons.table import Table, table_of


@dataclass(frozen=True)
class SeasonListing:
    id: int
    name: str
    starts_on: date | None
    ends_on: date | None
    counted: int
    is_running: bool


class Tables:
    """`names` are by member's id. Without them, names are in full.

    Its attributes are private: a public page gets only what its methods return.
    """

    def __init__(self, club: Club, names: Mapping[int, str] | None = None) -> None:
        self.records = load_records(club)
        self.members = {member.key: member for member in Member.objects.filter(club=club.pk)}
        self.calendars = calendars(club, self.records)
        # The erased have a neutral name, and keep their places in past seasons.
        self._names = {
            key: member.name if names is None else names.get(member.pk, member.name)
            for key, member in self.members.items()
            if names is None or member.pk in names or member.status == Member.Status.ERASED
        }

    def seasons(self) -> list[SeasonListing]:
        now = {each.season.pk for each in running(self.calendars)}
        return [
            SeasonListing(s.pk, s.name, s.starts_on, s.ends_on, len(each.counted), s.pk in now)
            for each in self.calendars
            for s in [each.season]
        ]

    def season(self, season_id: int, category: str = "") -> Table | None:
        """Only for a category that the organiser chose: any other would give away ages."""
        for each in self.calendars:
            if each.season.pk == season_id and category in ("", *each.season.categories):
                chosen = Category(category) if category else None
                return table_of(each, self.records, self.members, self._names, chosen)
        return None

    def ratings(self) -> RatingList:
        return rating_list(self.records, self.members, self._names)

    def front_page(self) -> dict[str, object]:
        """The context of `clubs/seasons/front.html` and `clubs/ratings/front.html`."""
        tables = [self.season(each.season.pk) for each in running(self.calendars)]
        return {"season_tables": tables, "rating_list": self.ratings()}
