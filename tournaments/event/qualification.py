"""From the first stage's standings to the playoff's seeds, and the places of both together."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.functional import cached_property

from pairing.qualification import (
    Finisher,
    TieAtLineError,
    final_places,
    playoff_seeds,
    qualifiers,
)
from tournaments.event.group import Group, StandingsLine, lines_of

if TYPE_CHECKING:
    from tournaments.event.competitor import Competitor
    from tournaments.event.event import Event
    from tournaments.event.phase import Phase


@dataclass(frozen=True)
class TieAtLine:
    group: Group
    competitors: list[Competitor]
    places: int


class Qualification:
    def __init__(self, first: Phase, playoff: Phase) -> None:
        self.first = first
        self.playoff = playoff
        self.seeded = [first.event.competitors[seed.entrant_id] for seed in playoff.stored_seeds]
        self._groups = {group.number: group for group in first.groups}

    @cached_property
    def basis(self) -> str:
        """A fingerprint of the standings that seeds are taken from."""
        tables = [
            (self._competitor(f).entrant.entry, f.place, f.points_per_game) for f in self._all
        ]
        return hashlib.sha256(repr(tables).encode()).hexdigest()[:16]

    @property
    def places(self) -> int:
        """How many go through from each group. A small field may have made only one group."""
        return max(self.playoff.stage.qualifiers, 2 if len(self._groups) == 1 else 1)

    @property
    def has_field(self) -> bool:
        """Whether at least two qualifiers have not left."""
        staying = Counter(f.group for f in self._all if not self._competitor(f).has_left)
        return sum(min(count, self.places) for count in staying.values()) > 1

    def seeds(self) -> list[Competitor]:
        """The playoff's field by today's standings, seed 1 first. Raises TieAtLineError."""
        return self._seeds(staying=())

    def next_in_line(self, leaver: Competitor) -> Competitor | None:
        """The best of the leaver's group who is not in the playoff. Raises TieAtLineError."""
        group = self.first.group_of(leaver.id)
        if group is None:
            return None
        out = {n for n, c in group.competitors.items() if c.has_left or c in self.seeded}
        best = qualifiers(group.finishers, 1, withdrawn=out, order=self._sent_through(group))
        return self._competitor(best[0]) if best else None

    @cached_property
    def leavers(self) -> list[Competitor]:
        """Qualifiers who have withdrawn in time to be replaced: before their playoff began."""
        published = self.playoff.published
        if len(published) > 1:
            return []
        begun = [t for sheet in published for t in sheet.tables if t.has_results]
        playing = {side.competitor for table in begun for side in table.sides}
        return [c for c in self.seeded if c.has_left and c not in playing]

    @cached_property
    def tie(self) -> TieAtLine | None:
        """What the organiser must rule on, before the playoff is seeded or a leaver replaced."""
        try:
            if not self.playoff.published or self.is_outdated:
                self.seeds()
            for leaver in self.leavers:
                self.next_in_line(leaver)
        except TieAtLineError as error:
            group = self._groups[error.group]
            return TieAtLine(group, [group.competitors[n] for n in error.players], error.places)
        return None

    @cached_property
    def is_outdated(self) -> bool:
        """A correction to the first stage would now give the playoff other seeds."""
        if not self.seeded or self.playoff.stage.basis == self.basis:
            return False
        try:
            today = self._seeds(staying=self.seeded)
            if today == self.seeded or set(today) != set(self.seeded):
                return today != self.seeded
            # A substitute inherits the leaver's seed, so only the others' seeds are compared.
            earned = self._seeds(staying=set(self.first.event.competitors.values()))
            seats = zip(earned, self.seeded, strict=False)
            return any(due in self.seeded and due is not seated for due, seated in seats)
        except TieAtLineError:
            return True

    def qualifying_ids(self, group: Group, lines: list[StandingsLine]) -> set[int]:
        """The qualifiers, or those who would qualify if the stage ended now.

        Of those in a full tie at the line, nobody does until the organiser has ruled.
        """
        if self.seeded:
            return {competitor.id for competitor in self.seeded}
        ruling = self._sent_through(group) if self.playoff.stage.line_order else []
        field = [line for line in lines if line.place and not line.competitor.has_left]

        def claim(line: StandingsLine) -> tuple[int | None, bool]:
            return line.place, line.standing.player not in ruling

        field.sort(key=claim)
        first_out = [claim(line) for line in field[self.places : self.places + 1]]
        return {line.competitor.id for line in field[: self.places] if claim(line) not in first_out}

    @property
    def _all(self) -> list[Finisher]:
        return [finisher for group in self.first.groups for finisher in group.finishers]

    def _seeds(self, staying: Collection[Competitor]) -> list[Competitor]:
        qualified: list[Finisher] = []
        for group in self.first.groups:
            left = {n for n, c in group.competitors.items() if c.has_left and c not in staying}
            qualified += qualifiers(
                group.finishers, self.places, withdrawn=left, order=self._sent_through(group)
            )
        return [self._competitor(finisher) for finisher in playoff_seeds(qualified)]

    def _sent_through(self, group: Group) -> list[int]:
        """The organiser's choice in a tie. It lapses if a correction adds someone to that tie."""
        stage = self.playoff.stage
        ruled = {*stage.line_order, *stage.passed_over}
        field = {self._competitor(f).entrant.entry: f for f in group.finishers}
        open_places = {
            finisher.place
            for entry, finisher in field.items()
            if entry not in ruled and not self._competitor(finisher).has_left
        }
        through = (field[entry] for entry in stage.line_order if entry in field)
        return [finisher.player for finisher in through if finisher.place not in open_places]

    def _competitor(self, finisher: Finisher) -> Competitor:
        return self._groups[finisher.group].competitors[finisher.player]


def merged_lines(event: Event) -> list[StandingsLine]:
    """One list of places over every group and both stages, with the first stage's points."""
    first, last = event.phases[0], event.phase
    if first is last and len(first.groups) == 1:
        return first.groups[0].lines
    lines = {(g.number, line.standing.player): line for g in first.groups for line in g.lines}
    keys = {line.competitor.id: key for key, line in lines.items()}
    playoff = last.groups[0].lines if last.is_playoff else []
    places = final_places(
        (finisher for group in first.groups for finisher in group.finishers),
        {keys[p.competitor.id]: p.place or 0 for p in playoff if p.competitor.id in keys},
    )
    return lines_of(
        (
            lines[key].competitor,
            replace(lines[key].standing, place=place, values=(), decided_by=None),
        )
        for key, place in places.items()
    )
