"""Everyone's results at a glance: a wall chart by round, or an all-play-all grid by opponent."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from pairing.scoring import Outcome
from tournaments.display.crosstable_data import (
    column_numbers,
    is_scored,
    meetings_of,
    rounds_of,
    row_numbers,
    share_of,
)
from tournaments.display.facts import Facts, facts_known, facts_of
from tournaments.display.standings import Row, ranking
from tournaments.event import Group, Phase, Side, SittingOut, StandingsLine
from tournaments.formats.columns import Column
from tournaments.text.figures import figure

_SIGNS = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "−"}
_BYE = '<td class="off">{} <b>{}</b></td>'
_FITS_UPRIGHT, _FITS_SIDEWAYS = 10, 15  # in columns as wide as a round's
_FIGURE_WIDTH = 0.75
_OWN_SQUARE = SafeString('<td class="own"></td>')


@dataclass(frozen=True)
class Crosstable:
    title: str
    is_grid: bool
    headings: list[int]  # rounds, or opponents
    score: Column
    columns: list[Column]
    legend: list[str]
    has_ratings: bool
    rows: list[tuple[str, Row, Facts, SafeString]]  # from its number to its cells
    needs_small_type: bool  # on paper


def crosstable(group: Group) -> Crosstable:
    """In the order of the standings. Opponents go by the number of their row."""
    table, numbers = ranking(group), row_numbers(group)
    is_grid = group.phase.format.has_schedule
    rows = []
    for number, row in enumerate(table.rows, 1):
        cells = _grid_cells(group, row.line) if is_grid else _round_cells(group, row.line, numbers)
        rows.append((str(number), row, facts_of(row.line.competitor), SafeString(cells)))
    headings = list(numbers.values()) if is_grid else column_numbers(group)
    has_ratings = "rating" in facts_known(group.event)
    return Crosstable(
        table.title,
        is_grid,
        headings,
        table.score,
        table.columns,
        table.legend,
        has_ratings,
        rows,
        needs_small_type=len(headings) > 11 or _width(group.phase) > _FITS_SIDEWAYS,
    )


def is_wide(phase: Phase) -> bool:
    """Whether it needs the paper turned sideways."""
    return _width(phase) > _FITS_UPRIGHT


def _width(phase: Phase) -> float:
    if phase.format.has_schedule:
        # A cell of a grid is half as wide as a round's, for each cycle.
        across = max(len(group.seeds) for group in phase.groups) * (1 + phase.stage.cycles) / 3
    else:
        across = len(phase.published)
    figures = len(phase.columns) + ("rating" in facts_known(phase.event))
    if phase.stage.shows_rating_changes:
        figures += 2
    return across + figures * _FIGURE_WIDTH


def _score(side: Side) -> str:
    if not is_scored(side):
        return ""
    if side.outcome is Outcome.POSTPONED:
        return "½*" if side.table.sheet.phase.format.postponed_is_draw else "*"
    return (side.table.is_one_game and _SIGNS.get(side.outcome)) or share_of(side)


def _bye_score(bye: SittingOut) -> str:
    return bye.score_text if bye.sheet.phase.format.shows_points else figure(bye.points)


def _round_cells(group: Group, line: StandingsLine, numbers: Mapping[int, int]) -> str:
    language = get_language()
    cells = []
    for place in rounds_of(group, line):
        if isinstance(place, Side):
            played = _played(place.is_first, _score(place), language)
            cells.append(f"<td>{numbers[place.opponent.competitor.id]}{played}</td>")
        elif place is None or (place.outcome is Outcome.ZERO_BYE and not place.points):
            cells.append('<td class="off">–</td>')
        else:
            cells.append(format_html(_BYE, place.word, _bye_score(place)))
    return "".join(cells)


# Cached, and not in the template: a wall chart has thousands of cells, but few different ones.
@lru_cache(maxsize=256)
def _played(is_white: bool, score: str, language: str) -> str:
    colour, label = ("white", _("White")) if is_white else ("black", _("Black"))
    disc = '<i class="disc {}" role="img" aria-label="{}"></i><b>{}</b>'
    return format_html(disc, colour, label, score)


def _grid_cells(group: Group, line: StandingsLine) -> str:
    return "".join(
        _OWN_SQUARE
        if opponent == line.competitor.id
        else format_html("<td>{}</td>", " ".join(_score(side) or "·" for side in sides))
        for opponent, sides in meetings_of(group, line).items()
    )
