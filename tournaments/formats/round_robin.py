"""The round robin, by FIDE's Berger tables."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing import trf
from pairing.history import History
from pairing.pairs import Pairing
from pairing.places import without_early_leavers
from pairing.planning import Plan, plan_round_robin
from pairing.round_robin import fits_berger_tables, group_sizes, rest_of_cycle, rounds_in_a_cycle
from pairing.tiebreaks import PRESETS
from pairing.trf.source import MAX_ROUNDS
from tournaments.formats.base import POINTS_SETTINGS, Format, Leeway, Sample, TrfNames, randomness
from tournaments.models.stages import MAX_CYCLES
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, Table
    from tournaments.models import Stage

_COMFORTABLE_FIELD = 12


class RoundRobin(Format):
    manual = "formats.md#round-robin"
    label = gettext_lazy("Round robin")
    description = gettext_lazy("Everyone plays everyone.")
    settings = (
        *POINTS_SETTINGS,
        *("cycles", "groups", "rest_worth"),
        *("plain_order", "random_last_colours", "drop_early_leavers"),
    )
    tiebreaks = PRESETS["round-robin"]
    team_tiebreaks = PRESETS["team-round-robin"]
    trf_names = TrfNames("Round Robin", "BERGER_ROUNDROBIN", "BERGER_TEAM_ROUNDROBIN")
    sample = Sample("Club Championship", 7, 3, {"cycles": 2})
    not_continued = gettext_lazy(
        "These rounds cannot be continued as a round robin by the Berger tables, so the "
        "event is imported as a Swiss. Every result stands."
    )
    forfeits_leavers = True
    waits_for_results = False
    has_drafts = False
    has_schedule = True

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
            return []  # a smaller group that already has all the rounds of this cycle
        first_round = (cycle - 1) * self.cycle_length(group.phase) + 1
        colours = randomness(group, first_round) if stage.random_last_colours else None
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

    def round_title(self, sheet: Sheet) -> Phrase:
        if sheet.phase.stage.cycles == 1:
            return super().round_title(sheet)
        return Phrase("round-in-cycle", number=sheet.number, cycle=self.cycle_of(sheet))

    def table_labels(self, table: Table) -> list[str]:
        group = table.sheet.phase.group_of(table.white.competitor.id)
        return [group.title] if group and group.title else []

    def first_of_last_draw(self, phase: Phase) -> Sheet:
        return phase.sheets[(self.cycle_of(phase.sheets[-1]) - 1) * self.cycle_length(phase)]

    def progress(self, phase: Phase) -> str:
        if not phase.published:
            return ""
        rounds, drawn = len(phase.published), self.cycle_of(phase.published[-1])
        cycles = ngettext("%(count)d cycle", "%(count)d cycles", drawn) % {"count": drawn}
        if drawn < (planned := phase.stage.cycles):
            wording = ngettext(
                "%(drawn)d of %(planned)d cycle", "%(drawn)d of %(planned)d cycles", planned
            )
            cycles = wording % {"drawn": drawn, "planned": planned}
        length = ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}
        # Translators: two counts side by side, such as "2 cycles, 14 rounds".
        return _("%(cycles)s, %(rounds)s") % {"cycles": cycles, "rounds": length}

    def current(self, phase: Phase) -> Sheet:
        return (self.still_to_come(phase) or phase.published[-1:])[0]

    def still_to_come(self, phase: Phase) -> list[Sheet]:
        first = next((sheet for sheet in phase.published if sheet.unfinished), None)
        return phase.published[first.index - 1 :] if first else []

    def opponents_can_change(self, sheet: Sheet) -> bool:
        return False

    def counted(self, group: Group, history: History) -> History:
        if not group.phase.stage.drop_early_leavers:
            return history
        left = frozenset(n for n, c in group.competitors.items() if c.has_left)
        # “Half their games” counts all the rounds drawn, even in the standings of an earlier round.
        drawn = replace(group.history, total_rounds=group.history.rounds)
        staying = without_early_leavers(drawn, left).by_number
        return without_early_leavers(history, left.difference(staying))

    def trf_words(self, stage: Stage) -> str:
        return self.trf_names.words + (f", {stage.cycles} cycles" if stage.cycles > 1 else "")

    def trf_code(self, stage: Stage, *, teams: bool) -> str:
        """FIDE's double round robin swaps two rounds before the second cycle. Berger's does not."""
        code = super().trf_code(stage, teams=teams)
        if stage.cycles == 1:
            return code
        if stage.cycles == 2:
            code = code.replace("ROUNDROBIN", "DOUBLEROUNDROBIN")
            return code if stage.plain_order else code.replace("BERGER", "FIDE")
        return f"{code}_G{stage.cycles}" if stage.plain_order else code.replace("BERGER", "CUSTOM")

    def reads_trf_code(self, code: str) -> bool:
        return True  # it is asked only about reports of a schedule

    def trf_settings(self, report: trf.Report) -> dict[str, Any]:
        plain_order = _named_cycles(report.event) > 1 and "BERGER" in report.event.system
        return {"cycles": _cycles(report), "plain_order": plain_order}

    def can_continue(self, report: trf.Report) -> bool:
        # A longer cycle fits in no report, and would be slow to draw just to compare.
        short = rounds_in_a_cycle(len(report.entrants.players)) <= MAX_ROUNDS
        return short and _cycles(report) <= MAX_CYCLES and fits_berger_tables(report.entrants)


def _named_cycles(event: trf.Event) -> int:
    if times := re.search("_G([1-9])$", event.system) or re.search(", ([1-9]) cycles", event.kind):
        return int(times[1])
    return 2 if "DOUBLE" in (event.system or event.kind.upper()) else 1


def _cycles(report: trf.Report) -> int:
    history = report.entrants
    needed = ceil(history.total_rounds / rounds_in_a_cycle(len(history.players)))
    return max(needed, _named_cycles(report.event))


def _length(group: Group) -> int:
    return rounds_in_a_cycle(len(group.seeds))
