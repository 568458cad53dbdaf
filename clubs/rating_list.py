"""The club's rating list. What it gives a template is public: names are the caller's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from clubs.models import Member
from clubs.records import Rating, Records
from pairing.places import shared_places
from tournaments.text.localised import name_order
from tournaments.text.spreadsheet import Cell


@dataclass(frozen=True)
class Row:
    member_id: int
    name: str
    place: int | None  # None until they have a rated game
    rating: Rating
    change: int | None  # on the list's day, if they played then

    @property
    def change_text(self) -> str:
        if not self.change:
            return "" if self.change is None else "0"
        return f"{self.change:+d}".replace("-", "−")


@dataclass(frozen=True)
class RatingList:
    day: date | None  # of the latest rated game
    starting_value: int
    rows: list[Row]


def rating_list(
    records: Records, members: Mapping[str, Member], names: Mapping[str, str]
) -> RatingList:
    """Of the active members: by rating, and then those who have no rated game."""
    day = records.last_rated_day
    before = records.ratings_before(day) if day else {}
    active = (k for k, each in members.items() if each.status == Member.Status.ACTIVE)
    now = {key: records.rating(key) for key in active if key in names}
    keys = sorted(
        now, key=lambda key: (not now[key].games, -now[key].value, name_order(names[key]))
    )
    rows = []
    for key, place in zip(keys, shared_places([now[key].value for key in keys]), strict=True):
        rating, was = now[key], before.get(key, now[key])
        change = rating.value - was.value if rating.games > was.games else None
        rows.append(
            Row(members[key].pk, names[key], place if rating.games else None, rating, change)
        )
    return RatingList(day, records.starting_value, rows)


def spreadsheet_rows(ratings: RatingList) -> list[list[Cell]]:
    rows: list[list[Cell]] = [
        [_("Place"), _("Name"), _("Club rating"), _("Games"), _("Provisional"), _("Last change")]
    ]
    for row in ratings.rows:
        provisional = _("yes") if row.rating.is_provisional else _("no")
        rows.append(
            [row.place, row.name, row.rating.value, row.rating.games, provisional, row.change]
        )
    return rows
