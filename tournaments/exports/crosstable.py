"""A group's games as a table of short cells, for a spreadsheet or a chat."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pairing.matches import match_score
from pairing.scoring import FORFEITS, Outcome
from tournaments.event import Group, Line, Side, SittingOut
from tournaments.figures import figure
from tournaments.results import mark


@dataclass(frozen=True)
class Crosstable:
    """The rows are numbered from 1 in the order of the standings. Cells name opponents by it."""

    headings: list[str]
    rows: list[tuple[Line, list[str]]]


def by_rounds(group: Group) -> Crosstable:
    """Cells such as "4w1": a win with White against number 4."""
    numbers = {line.competitor.id: number for number, line in enumerate(group.lines, 1)}
    rows = [
        (line, [_cell(sheet.places.get(line.competitor.id), numbers) for sheet in group.sheets])
        for line in group.lines
    ]
    return Crosstable([sheet.title for sheet in group.sheets], rows)


def by_opponents(group: Group) -> Crosstable:
    """The all-play-all grid. A cell has a score for each cycle."""
    rows = []
    for line in group.lines:
        scores: dict[int, list[str]] = {other.competitor.id: [] for other in group.lines}
        scores[line.competitor.id].append("×")
        for sheet in group.sheets:
            side = sheet.places.get(line.competitor.id)
            if isinstance(side, Side) and side.table.finished:
                scores.get(side.opponent.competitor.id, []).append(_score(side))
        rows.append((line, [" ".join(cell) for cell in scores.values()]))
    return Crosstable([str(number) for number in range(1, len(rows) + 1)], rows)


def _cell(place: Side | SittingOut | None, numbers: Mapping[int, int]) -> str:
    if place is None or place.outcome is Outcome.REST:
        return "–"
    if isinstance(place, Side):
        opponent = numbers.get(place.opponent.competitor.id, "–")
        return f"{opponent}{place.colour.value}{_score(place)}"
    if place.sheet.phase.format.eliminates:
        return _("bye")
    return _("bye(%(points)s)") % {"points": figure(place.points)}


def _score(side: Side) -> str:
    """A game's mark or a match's game points, with F after a forfeit."""
    table = side.table
    if side.outcome in (Outcome.PENDING, Outcome.POSTPONED):
        return "?"
    if table.is_one_game or table.is_bughouse:
        score = mark(side.outcome)
    else:
        score = figure(match_score(table.match_games)[not side.is_first])
    return score + ("F" if side.outcome in FORFEITS else "")
