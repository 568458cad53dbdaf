"""Everyone's results at a glance: a wall chart by round, or an all-play-all grid by opponent."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from pairing.history import Record
from pairing.scoring import Colour, Outcome, in_points
from tournaments.event import Group, Phase
from tournaments.figures import figure
from tournaments.hall.standings import Column, Row, ranking
from tournaments.results import mark

_SIGNS = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "−", Outcome.PENDING: ""}
_FITS_UPRIGHT = 10
_OWN_SQUARE = SafeString('<td class="own"></td>')


@dataclass(frozen=True)
class Crosstable:
    title: str
    is_grid: bool
    headings: list[int]  # rounds, or opponents
    score: Column
    columns: list[Column]
    rows: list[tuple[str, Row, SafeString]]  # its number, its line, and its cells


def crosstable(group: Group) -> Crosstable:
    """In the order of the standings. Opponents go by the number of their row."""
    table, history = ranking(group), group.history
    numbers = {row.line.standing.player: index for index, row in enumerate(table.rows, 1)}
    is_grid = group.phase.format.fixed_schedule
    cells = _grid_cells if is_grid else _round_cells
    rows = [
        (str(index), row, SafeString(cells(group, row.line.standing.player, numbers)))
        for index, row in enumerate(table.rows, 1)
    ]
    rounds = [sheet.number for sheet in group.sheets[: history.rounds]]
    headings = list(numbers.values()) if is_grid else rounds
    return Crosstable(table.title, is_grid, headings, table.score, table.columns, rows)


def is_wide(phase: Phase) -> bool:
    """Whether it needs the paper turned sideways."""
    if phase.format.fixed_schedule:
        # A cell of a grid is half as wide as a round's, for each cycle.
        across = max(len(group.seeds) for group in phase.groups) * (1 + phase.stage.cycles) / 3
    else:
        across = len(phase.published)
    return across + len(phase.columns) / 2 > _FITS_UPRIGHT


def _score(group: Group, record: Record) -> str:
    """A team's game points; otherwise as on a scoresheet."""
    if record.outcome is Outcome.PENDING:
        return ""
    if record.boards:
        return figure(in_points(group.history.game_points(record)))
    if record.outcome is Outcome.POSTPONED:
        return "½*"
    return _SIGNS.get(record.outcome) or mark(record.outcome)


def _round_cells(group: Group, player: int, numbers: Mapping[int, int]) -> str:
    history, language = group.history, get_language()
    cells = []
    for record in history.by_number[player].records:
        if record.opponent and record.colour:
            played = _played(record.colour is Colour.WHITE, _score(group, record), language)
            cells.append(f"<td>{numbers[record.opponent]}{played}</td>")
        else:
            cells.append(_unpaired(record.outcome, history.game_points(record), language))
    return "".join(cells)


# A wall chart has thousands of cells and a dozen kinds of cell, so these are not in its template.
@lru_cache(maxsize=256)
def _played(is_white: bool, score: str, language: str) -> str:
    colour, label = ("white", _("White")) if is_white else ("black", _("Black"))
    disc = '<i class="disc {}" role="img" aria-label="{}"></i><b>{}</b>'
    return format_html(disc, colour, label, score)


@lru_cache(maxsize=256)
def _unpaired(outcome: Outcome, tenths: int, language: str) -> str:
    if outcome is Outcome.ZERO_BYE and not tenths:
        return '<td class="off">–</td>'
    return format_html('<td class="off">{} <b>{}</b></td>', _("bye"), figure(in_points(tenths)))


def _grid_cells(group: Group, player: int, numbers: Mapping[int, int]) -> str:
    scores: dict[int, list[str]] = {opponent: [] for opponent in numbers}
    for record in group.history.by_number[player].records:
        if record.opponent in scores:
            scores[record.opponent].append(_score(group, record) or "·")
    return "".join(
        _OWN_SQUARE if opponent == player else format_html("<td>{}</td>", " ".join(found))
        for opponent, found in scores.items()
    )
