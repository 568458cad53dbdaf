"""The scores and places that a change would alter."""

from dataclasses import dataclass

from tournaments.event import Event, Phase, StandingsLine


@dataclass(frozen=True)
class Shift:
    before: StandingsLine
    after: StandingsLine

    @property
    def in_score(self) -> bool:
        return self.before.points != self.after.points

    @property
    def in_place(self) -> bool:
        return self.before.place_text != self.after.place_text


def shifts(phase: Phase, after: Event) -> list[Shift]:
    """Those whose score changes first; then, from the top, those who only change places."""
    was = {line.competitor.id: line for group in phase.groups for line in group.lines}
    groups = next(each for each in after.phases if each.stage.pk == phase.stage.pk).groups
    lines = (line for group in groups for line in group.lines if line.competitor.id in was)
    everyone = (Shift(was[line.competitor.id], line) for line in lines)
    return sorted((s for s in everyone if s.in_score or s.in_place), key=lambda s: not s.in_score)
