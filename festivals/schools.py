"""The table of schools or clubs, across sections."""

from __future__ import annotations

from dataclasses import dataclass

from festivals.overview import Overview, Part
from tournaments.display.prizes import ClubLine, club_lines_of
from tournaments.event import StandingsLine

USUAL_BEST = 4


@dataclass(frozen=True)
class SchoolTable:
    rows: list[tuple[ClubLine, list[tuple[StandingsLine, Part]]]]
    left_out: list[Part]  # teams, and formats without points
    is_uneven: bool  # some sections offer more points than others
    best: int  # how many of each one's players count


def school_table(overview: Overview, best: int = USUAL_BEST) -> SchoolTable:
    """A player who changed section counts once, with their score in the new one."""
    counted = [part for part in overview.parts if counts_for_schools(part)]
    begun = [part for part in counted if part.event.published]
    sections = {line.competitor.id: part for part in begun for line in part.event.final_lines}
    lines = [
        line
        for part in begun
        for line in part.event.final_lines
        if line.competitor.player.pk not in overview.moved
    ]
    return SchoolTable(
        [
            (club, [(line, sections[line.competitor.id]) for line in club.counted])
            for club in club_lines_of(lines, best)
        ],
        [part for part in overview.parts if not counts_for_schools(part)],
        is_uneven(overview),
        best,
    )


def is_uneven(overview: Overview) -> bool:
    begun = [part for part in overview.parts if counts_for_schools(part) and part.event.published]
    phases = (part.event.phases[0] for part in begun)
    on_offer = {
        phase.stage.win_points * phase.stage.legs * phase.planned_rounds for phase in phases
    }
    return len(on_offer) > 1


def has_schools(overview: Overview) -> bool:
    players = (
        p
        for part in overview.parts
        if counts_for_schools(part)
        for p in part.event.players.values()
    )
    return any(player.club for player in players)


def counts_for_schools(part: Part) -> bool:
    """An open-ended ladder's score is not on the scale of game points."""
    system = part.event.phases[0].format
    return system.shows_points and not (system.is_open_ended or part.tournament.for_teams)
