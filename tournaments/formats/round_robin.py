"""The round robin, by FIDE's Berger tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.history import History
from pairing.pairs import Pairing
from pairing.places import without_early_leavers
from pairing.planning import Plan, plan_round_robin
from pairing.round_robin import group_sizes, rest_of_cycle, rounds_in_a_cycle
from pairing.tiebreaks import PRESETS
from tournaments.formats.base import Format, Leeway, lots

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, Table
    from tournaments.models import Stage

_COMFORTABLE_FIELD = 12


class RoundRobin(Format):
    family = "round-robin"
    tiebreaks = (PRESETS["round-robin"], PRESETS["team-round-robin"])
    locks_field = True
    fixed_schedule = True

    def plan(self, stage: Stage, entrants: int) -> Plan:
        sizes = group_sizes(entrants, stage.groups)
        plans = [plan_round_robin(size, stage.cycles) for size in sizes]
        games, rests = sum(plan.games for plan in plans), sum(plan.byes for plan in plans)
        return Plan(max(plan.rounds for plan in plans), games, rests)

    def group_rounds(self, group: Group) -> int:
        return plan_round_robin(len(group.seeds), group.phase.stage.cycles).rounds

    def warnings(self, stage: Stage, entrants: int) -> list[str]:
        if max(group_sizes(entrants, stage.groups)) <= _COMFORTABLE_FIELD:
            return []
        return [_("Above 12, a round robin is a long event. A Swiss fits one evening better.")]

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        stage, cycle = group.phase.stage, self.next_cycle(group.phase)
        if group.history.rounds >= cycle * _length(group):
            return []  # a smaller group that already has this cycle whole
        first_round = (cycle - 1) * self.cycle_length(group.phase) + 1
        colours = lots(group, first_round) if stage.random_last_colours else None
        return rest_of_cycle(
            group.history, stage.cycles, plain_order=stage.plain_order, lots=colours
        )

    def cycle_length(self, phase: Phase) -> int:
        return max(map(_length, phase.groups))

    def cycle_of(self, sheet: Sheet) -> int:
        return ceil(sheet.index / self.cycle_length(sheet.phase))

    def next_cycle(self, phase: Phase) -> int:
        return len(phase.published) // self.cycle_length(phase) + 1

    def draw_label(self, phase: Phase) -> str:
        if phase.stage.cycles == 1:
            return _("Make the draw")
        return _("Draw cycle %(number)d") % {"number": self.next_cycle(phase)}

    def round_title(self, sheet: Sheet) -> str:
        if sheet.phase.stage.cycles == 1:
            return super().round_title(sheet)
        numbers = {"number": sheet.number, "cycle": self.cycle_of(sheet)}
        return _("Round %(number)d, cycle %(cycle)d") % numbers

    def table_labels(self, table: Table) -> list[str]:
        group = table.sheet.phase.group_of(table.white.competitor.id)
        return [group.title] if group and group.title else []

    def first_of_last_draw(self, phase: Phase) -> Sheet:
        return phase.sheets[(self.cycle_of(phase.sheets[-1]) - 1) * self.cycle_length(phase)]

    def progress(self, phase: Phase) -> str:
        if not phase.published:
            return ""
        rounds, drawn = len(phase.published), self.cycle_of(phase.published[-1])
        counts = {"rounds": rounds, "drawn": drawn, "planned": phase.stage.cycles}
        cycles = ngettext("%(drawn)d cycle", "%(drawn)d cycles", drawn)
        if drawn < phase.stage.cycles:
            cycles = _("%(drawn)d of %(planned)d cycles")
        return f"{cycles}, {ngettext('%(rounds)d round', '%(rounds)d rounds', rounds)}" % counts

    def current(self, phase: Phase) -> Sheet:
        return (self.still_to_come(phase) or phase.published[-1:])[0]

    def still_to_come(self, phase: Phase) -> list[Sheet]:
        first = next((sheet for sheet in phase.published if sheet.unfinished), None)
        return phase.published[first.index - 1 :] if first else []

    def counted(self, group: Group, history: History) -> History:
        if not group.phase.stage.drop_early_leavers:
            return history
        left = frozenset(n for n, c in group.competitors.items() if c.has_left)
        # Judged on the schedule as drawn: stopping early shortens it, looking back does not.
        drawn = replace(group.history, total_rounds=group.history.rounds)
        staying = without_early_leavers(drawn, left).by_number
        return without_early_leavers(history, left.difference(staying))


def _length(group: Group) -> int:
    return rounds_in_a_cycle(len(group.seeds))
