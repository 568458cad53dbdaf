"""The columns of a table of standings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from pairing.percentage import played
from pairing.tiebreaks import parse
from tournaments.text.figures import figure
from tournaments.text.localised import decimal
from tournaments.text.tiebreak_names import tiebreak_name, tiebreak_short_name

if TYPE_CHECKING:
    from tournaments.event import Group, StandingsLine

OTHER_SCORE = "MPvGP"  # the tie-break that is a team's second score


@dataclass(frozen=True)
class Column:
    heading: str
    name: str
    cells: list[str]  # one for each line
    index: int | None = None  # in the list of tie-breaks
    figures: Sequence[Fraction | int | None] | None = (
        None  # if spreadsheets get it as a further one
    )
    page: str = ""  # where a cell leads, from the entrant's own page
    note: str = ""  # for the legend


def points_and_tiebreaks(group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
    codes = group.phase.columns
    points = [figure(line.points) for line in lines]
    tiebreaks = [
        Column(
            tiebreak_short_name(code),
            tiebreak_name(code),
            [figure(line.standing.values[index]) for line in lines],
            index,
        )
        for index, code in enumerate(codes)
    ]
    if not group.event.tournament.has_game_points:
        return [Column(_("Points"), _("Points"), points), *tiebreaks]
    # Teams always show both scores, wherever the second one stands among the tie-breaks.
    # Translators: short for match points; GP is game points.
    names = [(_("MP"), _("Match points")), (_("GP"), _("Game points"))]
    first = int(group.phase.stage.game_points_first)
    heading, name = names[1 - first]
    listed = next((i for i, code in enumerate(codes) if parse(code).name == OTHER_SCORE), None)
    if listed is None:
        cells = [figure(group.team_points[line.competitor.id][1 - first]) for line in lines]
        second = Column(heading, name, cells)
    else:
        second = replace(tiebreaks.pop(listed), heading=heading, name=name)
    return [Column(*names[first], points), second, *tiebreaks]


def games_and_percentage(
    group: Group, lines: Sequence[StandingsLine], note: str = ""
) -> list[Column]:
    history = group.counted_history
    found = [played(history, line.standing.player) for line in lines]
    games = [each.games for each in found]
    shares = [each.percentage and round(each.percentage, 1) for each in found]
    name = _("Matches") if group.event.tournament.for_teams else _("Games")
    if group.event.tournament.for_teams:
        meaning = _("Matches and %(percent)s count only what was played over the board.")
    else:
        meaning = _("Games and %(percent)s count only what was played over the board.")
    return [
        Column(name, name, list(map(str, games)), figures=games),
        Column(
            "%",
            _("Percentage"),
            ["" if share is None else decimal(f"{float(share):g}") for share in shares],
            figures=shares,
            note=f"{note} {meaning % {'percent': '%'}}".strip(),
        ),
    ]


def before_tiebreaks(group: Group, columns: list[Column], further: list[Column]) -> list[Column]:
    """So that a phone, which has room for only a few, shows what the organiser asked for."""
    scores = 2 if group.event.tournament.has_game_points else 1
    tiebreaks = (at for at, c in enumerate(columns) if at >= scores and c.index is not None)
    first = next(tiebreaks, len(columns))
    return [*columns[:first], *further, *columns[first:]]
