"""The arena: play until a set time, with a new opponent as soon as one is free."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing.arena import pair_arena
from pairing.history import History
from pairing.pairs import Pairing
from pairing.planning import Plan
from tournaments.formats.arena_flow import AsGamesEnd
from tournaments.formats.base import Format, Leeway, Sample, TrfNames
from tournaments.formats.columns import Column, games_and_percentage
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, StandingsLine
    from tournaments.models import Stage


class Arena(Format):
    manual = "arena.md#at-the-desk"
    label = gettext_lazy("Arena")
    description = gettext_lazy("Play until a set time; a new opponent when you finish.")
    settings = ("point_system", "arena_minutes", "pairs_by_itself")
    tiebreaks = team_tiebreaks = ()
    trf_names = TrfNames("Arena (paired as games end)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS")
    sample = Sample("Casual Arena", 13, 3, tournament={"minutes": 5, "increment": 0})

    allows_teams = False
    takes_late_entries = True
    has_rounds = False
    flow = AsGamesEnd()
    waits_for_results = False
    has_drafts = False
    explains_pairings = True
    # These go round by round, or count rounds without a game.
    barred_tiebreaks = ("FB", "PS", "REP", "SOLK", "MMED", "CUM", "CUMOPP")

    def plan(self, stage: Stage, entrants: int) -> Plan:
        return Plan(0, 0, 0)  # the clock decides

    def warnings(self, stage: Stage, entrants: int) -> list[str]:
        if entrants > 2:
            return []
        return [_("Nobody meets the same opponent twice running, so two can play only one game.")]

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [pair_arena(group.phase.floor.queue, group.phase.rules.scoring)]

    def group_rounds(self, group: Group) -> int:
        return len(group.phase.published) or 1

    def has_more_rounds(self, phase: Phase) -> bool:
        """The end time is the hall's timer, which the first pairing starts."""
        ends = phase.event.tournament.timer_ends_at
        return not (phase.published and ends) or timezone.now() < ends

    def current(self, phase: Phase) -> Sheet:
        return phase.floor

    def opponents_can_change(self, sheet: Sheet) -> bool:
        return False

    def find_fault(self, phase: Phase) -> tuple[Sheet | None, str] | None:
        if any(sheet.byes for sheet in phase.published):
            return None, _("an arena has no byes.")
        tables = phase.floor.tables if phase.published else []
        boards = Counter(table.number for table in tables)
        if any(phase.floor.moved_on_from(table) or boards[table.number] > 1 for table in tables):
            return None, _("a game has no result, but a player or its board has a later one.")
        return None

    def counted(self, group: Group, history: History) -> History:
        """Nobody has missed a round, so tie-breaks count only games, as in a round robin."""
        return replace(history, fixed_schedule=True)

    def columns(self, group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
        points, *tiebreaks = super().columns(group, lines)
        return [points, *games_and_percentage(group, lines), *tiebreaks]

    def draw_label(self, phase: Phase) -> str:
        return _("Pair those waiting") if phase.published else _("Start the arena")

    def round_title(self, sheet: Sheet) -> Phrase:
        return Phrase("arena")
