"""A stage at one revision: its rounds, pairing numbers and groups."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from django.utils.functional import cached_property

from pairing.history import History, TeamRules
from pairing.scoring import Colour, Scoring
from pairing.teams import with_bye_values_of
from tournaments.event.floor import Floor
from tournaments.event.group import Group
from tournaments.event.seeding import current_seeds
from tournaments.event.sheet import Sheet
from tournaments.formats import FORMATS
from tournaments.models import Round, Seed, Stage

if TYPE_CHECKING:
    from tournaments.event.event import Event


class Phase:
    def __init__(self, event: Event, stage: Stage) -> None:
        self.event = event
        self.stage = stage
        self.format = FORMATS[stage.system]
        self.flow = self.format.flow
        self.is_playoff = stage.number > 1

    @cached_property
    def rounds(self) -> Mapping[int, Round]:
        """By number, planned ones included."""
        rows = [row for row in self.event.rows.of(Round).values() if row.stage_id == self.stage.pk]
        return {row.number: row for row in sorted(rows, key=lambda row: row.number)}

    @cached_property
    def sheets(self) -> list[Sheet]:
        drawn = [row for row in self.rounds.values() if row.state != Round.State.PLANNED]
        return [Sheet(self, row, index) for index, row in enumerate(drawn, 1)]

    @cached_property
    def published(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if not sheet.is_draft]

    @cached_property
    def floor(self) -> Floor:
        """In a format without rounds, who is playing and who is waiting."""
        return Floor(self)

    @property
    def not_begun(self) -> list[Sheet]:
        """The published rounds after the last one with a result."""
        last = next((sheet.index for sheet in reversed(self.published) if sheet.has_results), 0)
        return self.published[last:]

    @property
    def draft(self) -> Sheet | None:
        return self.sheets[-1] if self.sheets and self.sheets[-1].is_draft else None

    @property
    def next_number(self) -> int:
        """The number of the draft, or of the round to be drawn."""
        return len(self.event.published) + 1

    @property
    def planned_rounds(self) -> int:
        return max(self.format.planned_rounds(self), len(self.sheets))

    @property
    def legs(self) -> int:
        """The games that two players have against each other in a round, before any tie-break."""
        return self.stage.legs * self.format.games_per_opponent

    @property
    def has_more_rounds(self) -> bool:
        return self.format.has_more_rounds(self)

    @property
    def progress(self) -> str:
        return self.format.progress(self)

    @property
    def first_to_take_back(self) -> Sheet | None:
        """The first round of the latest draw, unless a round of that draw has a result."""
        if not self.sheets:
            return None
        first = self.format.first_of_last_draw(self)
        return None if any(s.has_results for s in self.sheets[first.index - 1 :]) else first

    @property
    def columns(self) -> list[str]:
        """The tie-breaks that the standings show. Those of a knockout settle matches instead."""
        shown = self.format.takes_tiebreaks and not self.format.needs_winner
        return self.stage.tiebreaks if shown else []

    @property
    def begun(self) -> bool:
        """A playoff begins when its qualifiers are seeded."""
        return not self.is_playoff or bool(self.stored_seeds)

    @property
    def field_is_locked(self) -> bool:
        return self.is_playoff or (bool(self.published) and not self.format.takes_late_entries)

    @cached_property
    def stored_seeds(self) -> list[Seed]:
        seeds = [s for s in self.event.rows.of(Seed).values() if s.stage_id == self.stage.pk]
        return sorted(seeds, key=lambda seed: (seed.group, seed.number))

    @cached_property
    def seeds(self) -> list[Seed]:
        """As the next draw will store them: newcomers have their numbers here already."""
        return self.stored_seeds if self.field_is_locked else current_seeds(self)

    @cached_property
    def numbers(self) -> Mapping[int, int]:
        """Pairing numbers, by entrant id. Each group counts from 1."""
        return {seed.entrant_id: seed.number for seed in self.seeds}

    @cached_property
    def groups(self) -> list[Group]:
        numbers = sorted({seed.group for seed in self.seeds}) or [1]
        return [Group(self, n, [seed for seed in self.seeds if seed.group == n]) for n in numbers]

    def group_of(self, entrant_id: int) -> Group | None:
        return next((group for group in self.groups if entrant_id in group.numbers), None)

    @cached_property
    def rules(self) -> History:
        """The stage's settings, as a history without players."""
        stage, tournament = self.stage, self.event.tournament
        teams = None
        if tournament.for_teams:
            on_a_board = with_bye_values_of(stage.scoring, Scoring())
            boards = 1 if tournament.is_bughouse else tournament.boards  # that have a result
            swiss = self.format.team_swiss_rules(stage)
            teams = TeamRules(boards, on_a_board, stage.game_points_first, swiss)
        rules = History(
            players=(),
            total_rounds=0,
            scoring=stage.scoring,
            initial_colour=Colour(stage.initial_colour),
            tiebreaks=tuple(stage.tiebreaks),
            fixed_schedule=self.format.has_schedule,
            teams=teams,
            legs=self.format.games_per_opponent,
        )
        return self.format.with_settings(rules, stage)

    @cached_property
    def basis(self) -> str:
        """A fingerprint of all that the next draw reads. Names and ratings are not in it."""
        stage = self.stage
        read: list[object] = [
            (stage.system, stage.cycles, stage.legs, stage.third_place, stage.plain_order),
            (self.next_number, self.event.tournament.first_board),
        ]
        if swiss := self.format.team_swiss_rules(stage):
            read.append(swiss)
        for group in self.groups:
            history = group.history
            read += [
                replace(history, players=(), absent=frozenset(), forbidden=()),
                sorted(history.absent),
                [sorted(f.players) for f in history.forbidden if f.holds_in(history.rounds + 1)],
                [(c.entrant.entry, c.entrant.fixed_board) for c in group.competitors.values()],
                [(player.records, player.virtual_points) for player in history.players],
            ]
        return hashlib.sha256(repr(read).encode()).hexdigest()[:16]

    @property
    def draft_is_stale(self) -> bool:
        return self.draft is not None and self.draft.round.basis != self.basis
