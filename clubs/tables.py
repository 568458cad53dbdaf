"""A club's season tables and rating list, under the names that a page may show."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from clubs.models import Club, Member
from clubs.rating_list import RatingList, rating_list
from clubs.records import load_records
from clubs.seasons.calendar import Calendar, calendars, running
from clubs.seasons.categories import Category
from clubs.seasons.table import Table, table_of


class Tables:
    """Private: give a template only what its methods return. `names` is by member's key."""

    def __init__(self, club: Club, names: Mapping[str, str] | None = None) -> None:
        self._club = club
        self.records = load_records(club)
        self.members = {member.key: member for member in Member.objects.filter(club=club.pk)}
        # The erased have a neutral name, and keep their places in past seasons.
        own = (m for m in self.members.values() if names is None or m.status == m.Status.ERASED)
        self._names = {**{member.key: member.name for member in own}, **(names or {})}

    @cached_property
    def calendars(self) -> list[Calendar]:
        return calendars(self._club, self.records)

    def calendar(self, season_id: int) -> Calendar | None:
        return next((each for each in self.calendars if each.season.pk == season_id), None)

    def season(self, calendar: Calendar, category: Category | None = None) -> Table:
        return table_of(calendar, self.records, self.members, self._names, category)

    def ratings(self) -> RatingList:
        return rating_list(self.records, self.members, self._names)


def front_page(club: Club, names: Mapping[str, str]) -> dict[str, object]:
    """The context of `clubs/seasons/front.html` and `clubs/ratings/front.html`."""
    tables = Tables(club, names)
    seasons = [tables.season(calendar) for calendar in running(tables.calendars)]
    return {"season_tables": seasons, "rating_list": tables.ratings()}
