"""A group's games as a table of short cells, for a spreadsheet or a chat."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import pgettext

from pairing.scoring import FORFEITS, Colour, Outcome
from tournaments.display.crosstable_data import (
    is_scored,
    meetings_of,
    rounds_of,
    row_numbers,
    share_of,
)
from tournaments.event import Group, Side, SittingOut, StandingsLine


@dataclass(frozen=True)
class Crosstable:
    """The rows are numbered from 1 in the order of the standings. Cells name opponents by it."""

    headings: list[str]
    rows: list[tuple[StandingsLine, list[str]]]


def by_rounds(group: Group) -> Crosstable:
    """Cells such as "4w1": a win with White against number 4."""
    numbers = row_numbers(group)
    rows = [(line, [_cell(p, numbers) for p in rounds_of(group, line)]) for line in group.lines]
    return Crosstable(group.phase.flow.column_titles(group), rows)


def by_opponents(group: Group) -> Crosstable:
    """The all-play-all grid. A cell has a score for each cycle."""
    rows = []
    for line in group.lines:
        cells = {
            opponent: " ".join(_score(side) for side in sides if is_scored(side))
            for opponent, sides in meetings_of(group, line).items()
        }
        rows.append((line, list((cells | {line.competitor.id: "×"}).values())))
    return Crosstable([str(number) for number in range(1, len(rows) + 1)], rows)


def colour_letter(colour: Colour) -> str:
    if colour is Colour.WHITE:
        return pgettext("one letter for White", "w")
    return pgettext("one letter for Black", "b")


def forfeit_letter() -> str:
    return pgettext("one letter for a forfeit", "F")


def _cell(place: Side | SittingOut | None, numbers: Mapping[int, int]) -> str:
    if place is None or place.outcome is Outcome.REST:
        return "–"
    if isinstance(place, Side):
        opponent = numbers.get(place.opponent.competitor.id, "–")
        return f"{opponent}{colour_letter(place.colour)}{_score(place)}"
    return f"{place.word}({place.score_text})" if place.score_text else place.word


def _score(side: Side) -> str:
    """A game's mark or a match's game points, with F after a forfeit."""
    if not is_scored(side) or side.outcome is Outcome.POSTPONED:
        return "?"
    return share_of(side) + (forfeit_letter() if side.outcome in FORFEITS else "")
