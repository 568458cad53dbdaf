"""What a crosstable holds, on a page or in a file. Its rows follow the standings."""

from tournaments.display.shared import per_revision
from tournaments.event import Group, Side, SittingOut, StandingsLine
from tournaments.text.figures import figure
from tournaments.text.results import mark, outcomes


def row_numbers(group: Group) -> dict[int, int]:
    """By entrant id. A cell names an opponent by the number of their row."""
    return {line.competitor.id: number for number, line in enumerate(group.lines, 1)}


@per_revision
def column_numbers(group: Group) -> list[int]:
    return group.phase.flow.column_numbers(group)


def rounds_of(group: Group, line: StandingsLine) -> list[Side | SittingOut | None]:
    """A bye is left out until it counts, so that a row adds up to its score."""
    sheets, entrant_id = group.phase.flow.rounds_of(group, line.competitor), line.competitor.id
    places = (
        sheets[n].places.get(entrant_id) if n in sheets else None for n in column_numbers(group)
    )
    scored = group.phase.format.shows_points
    return [None if scored and isinstance(p, SittingOut) and not p.counts else p for p in places]


def is_scored(side: Side) -> bool:
    return side.table.finished and (side.counts or not side.table.sheet.phase.format.shows_points)


def meetings_of(group: Group, line: StandingsLine) -> dict[int, list[Side]]:
    """For each row of an all-play-all grid, by entrant id: their match in each cycle."""
    meetings: dict[int, list[Side]] = {other.competitor.id: [] for other in group.lines}
    for place in rounds_of(group, line):
        if isinstance(place, Side) and place.opponent.competitor.id in meetings:
            meetings[place.opponent.competitor.id].append(place)
    return meetings


def share_of(side: Side) -> str:
    """A game's mark, or a match's game points."""
    table = side.table
    if table.is_one_game:  # the game's outcome, not the side's: a decider may follow a draw
        return mark(outcomes(table.games[0].result)[side.is_first == table.games[0].swapped])
    return figure(score[0]) if (score := side.score) else ""
