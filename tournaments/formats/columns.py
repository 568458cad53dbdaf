"""The columns of a table of standings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from pairing.tiebreaks import parse
from tournaments.text.figures import figure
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
