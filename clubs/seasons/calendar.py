"""Which tournaments a season has, and which seasons are running."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from clubs.models import Club, Season, SeasonEntry
from clubs.records import Held, Records


@dataclass(frozen=True)
class Calendar:
    season: Season
    tournaments: list[Held]  # oldest first

    @property
    def counted(self) -> list[Held]:
        return [held for held in self.tournaments if held.is_complete]

    @property
    def waiting(self) -> list[Held]:
        return [held for held in self.tournaments if not held.is_complete]

    @property
    def first_day(self) -> date | None:
        return self.season.starts_on or next((held.day for held in self.tournaments), None)


def calendars(club: Club, records: Records) -> list[Calendar]:
    """The latest season first."""
    decided: dict[int, dict[int, bool]] = defaultdict(dict)
    entries = SeasonEntry.objects.filter(season__club=club.pk)
    for season, tournament, counts in entries.values_list("season", "tournament", "counts"):
        decided[season][tournament] = counts
    seasons = Season.objects.filter(club=club.pk).order_by("pk")
    found = [_calendar(season, records, decided[season.pk]) for season in seasons]
    return sorted(found, key=lambda each: each.first_day or date.max, reverse=True)


def _calendar(season: Season, records: Records, decided: Mapping[int, bool]) -> Calendar:
    own = [held for held in records.tournaments if decided.get(held.id, season.takes(held.day))]
    return Calendar(season, own)


def running(seasons: list[Calendar]) -> list[Calendar]:
    """Those with results that had not ended by the latest result of any.

    So last season's table stays until the new one has one, and a cached page never goes stale.
    """
    begun = [each for each in seasons if each.counted]
    latest = max((each.counted[-1].day for each in begun), default=date.min)
    return [
        each
        for each in begun
        if each.counted[-1].day == latest or (each.season.ends_on or date.max) >= latest
    ]
