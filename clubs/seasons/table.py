"""A season's table. What it gives a template is public: names are the caller's, and no keys."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from clubs.models import Member, Season
from clubs.records import Held, Records
from clubs.seasons.calendar import Calendar
from clubs.seasons.categories import Category
from pairing.scoring import POINT
from pairing.seasons import Finish, SeasonLine, SeasonResult, SeasonRules, season_table
from tournaments.text.figures import figure
from tournaments.text.localised import colon, name_order, plural_count
from tournaments.text.spreadsheet import Cell

_MOST_COLUMNS = 24  # that a sheet of paper has room for
_MOST_UPRIGHT = 10


@dataclass(frozen=True)
class Night:
    number: int
    name: str
    slug: str
    day: date


@dataclass(frozen=True)
class Row:
    member_id: int
    name: str
    place: int
    is_shared: bool
    results: Sequence[SeasonResult]
    for_playing: Fraction
    total: Fraction
    nights: Sequence[Night]

    @property
    def place_text(self) -> str:
        return f"{self.place}{'=' if self.is_shared else ''}"

    @property
    def results_text(self) -> str:
        return " ".join(map(_result_text, self.results))

    @property
    def cells(self) -> list[str]:
        """One for each tournament of the season."""
        texts = {result.tournament: _result_text(result) for result in self.results}
        return [texts.get(index, "") for index in range(len(self.nights))]

    @property
    def working(self) -> list[tuple[Night, SeasonResult]]:
        return [(self.nights[result.tournament], result) for result in self.results]


def _result_text(result: SeasonResult) -> str:
    return figure(result.points) if result.counts else f"({figure(result.points)})"


@dataclass(frozen=True)
class Table:
    id: int
    name: str
    starts_on: date | None
    ends_on: date | None
    categories: list[Category]
    category: Category | None
    rules: list[str]
    gives_for_playing: bool
    nights: list[Night]
    waiting: list[Night]
    rows: list[Row]

    @property
    def title(self) -> str:
        return f"{self.name}{colon()} {self.category.name}" if self.category else self.name

    @property
    def has_columns(self) -> bool:
        return len(self.nights) <= _MOST_COLUMNS

    @property
    def is_wide(self) -> bool:
        return self.has_columns and len(self.nights) > _MOST_UPRIGHT


def table_of(
    calendar: Calendar,
    records: Records,
    members: Mapping[str, Member],
    names: Mapping[str, str],
    category: Category | None = None,
) -> Table:
    """`members` and `names` are by key. Guests have no row, but keep the places that they took."""
    season, counted, began = calendar.season, calendar.counted, calendar.first_day or date.min
    ratings = cache(lambda: records.ratings_before(began))
    admitted = {
        key
        for key, member in members.items()
        if key in names and (category is None or category.admits(member, began.year, ratings))
    }
    finishes = [_finishes(held, season) for held in counted]
    lines = season_table(finishes, _rules(season), admitted.__contains__)
    nights = _nights(counted)
    notes = [category.explanation(began.year)] if category and calendar.first_day else []
    return Table(
        id=season.pk,
        name=season.name,
        starts_on=season.starts_on,
        ends_on=season.ends_on,
        categories=list(map(Category, season.categories)),
        category=category,
        rules=[*filter(None, notes), *_in_words(season)],
        gives_for_playing=bool(season.turning_up),
        nights=nights,
        waiting=_nights(calendar.waiting),
        rows=_rows(lines, members, names, nights),
    )


def _nights(tournaments: Sequence[Held]) -> list[Night]:
    return [Night(n, held.name, held.slug, held.day) for n, held in enumerate(tournaments, 1)]


def _rules(season: Season) -> SeasonRules:
    scale = [Fraction(points, POINT) for points in season.scale]
    by_score = season.scoring == Season.Scoring.SCORE
    return SeasonRules(None if by_score else scale, season.best, Fraction(season.turning_up, POINT))


def _finishes(held: Held, season: Season) -> dict[str, Finish]:
    present = ((key, each) for key, each in held.placings.items() if each.took_part)
    if season.scoring == Season.Scoring.LEVEL:
        return {key: Finish(p.level_place, p.level_sharing, p.score) for key, p in present}
    return {key: Finish(p.place, p.sharing, p.score) for key, p in present}


def _rows(
    lines: Sequence[SeasonLine[str]],
    members: Mapping[str, Member],
    names: Mapping[str, str],
    nights: Sequence[Night],
) -> list[Row]:
    places = [line.place for line in lines]
    rows = [
        Row(
            members[line.member].pk,
            names[line.member],
            line.place,
            places.count(line.place) > 1,
            line.results,
            line.for_playing,
            line.total,
            nights,
        )
        for line in lines
    ]
    return sorted(rows, key=lambda row: (row.place, name_order(row.name)))


def _in_words(season: Season) -> Iterator[str]:
    if season.scoring == Season.Scoring.SCORE:
        yield _("Each tournament gives the score that was made in it.")
    else:
        scale = ", ".join(figure(Fraction(points, POINT)) for points in season.scale)
        yield _("Points for first place, second and so on: %(scale)s.") % {"scale": scale}
        if season.scoring == Season.Scoring.LEVEL:
            yield _("Players on the same score share the points of their places.")
        else:
            yield _("Players whom no tie-break separates share the points of their places.")
    if season.best:
        yield ngettext(
            "The best %(count)d result counts. The others are in brackets.",
            "The best %(count)d results count. The others are in brackets.",
            season.best,
        ) % {"count": season.best}
    if season.turning_up:
        points = Fraction(season.turning_up, POINT)
        yield ngettext(
            "Every tournament played adds %(points)s point for turning up.",
            "Every tournament played adds %(points)s points for turning up.",
            plural_count(points),
        ) % {"points": figure(points)}


def spreadsheet_rows(table: Table) -> list[list[Cell]]:
    """Every result is a number, and "Not counted" is what to take off their sum."""
    nights = [f"{night.name} ({night.day.isoformat()})" for night in table.nights]
    rows: list[list[Cell]] = [
        [
            _("Place"),
            _("Name"),
            _("Points"),
            pgettext("number of tournaments", "Played"),
            *nights,
            _("Not counted"),
            _("Turning up"),
        ]
    ]
    for row in table.rows:
        points = {result.tournament: _number(result.points) for result in row.results}
        dropped = sum((each.points for each in row.results if not each.counts), Fraction(0))
        own: list[Cell] = [row.place, row.name, _number(row.total), len(row.results)]
        own += map(points.get, range(len(nights)))
        rows.append([*own, _number(dropped), _number(row.for_playing)])
    return rows


def _number(value: Fraction) -> int | Decimal:
    return int(value) if value.denominator == 1 else Decimal(str(round(float(value), 2)))
