"""The Swiss systems."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.club import pair_club_dutch
from pairing.fide import pair_dutch
from pairing.history import History
from pairing.pairs import Concession, Pairing
from pairing.planning import Plan, SwissWarning, plan_swiss, suggested_rounds, swiss_warnings
from pairing.tiebreaks import PRESETS
from tournaments.formats.base import Format, Leeway

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.event import Group, Phase
    from tournaments.models import Stage


class _Swiss(Format):
    family = "swiss"

    def plan(self, stage: Stage, entrants: int) -> Plan:
        return plan_swiss(entrants, stage.planned_rounds or suggested_rounds(entrants))

    def group_rounds(self, group: Group) -> int:
        here = sum(competitor.is_here for competitor in group.competitors.values())
        return self.plan(group.phase.stage, here).rounds

    def planned_rounds(self, phase: Phase) -> int:
        return phase.stage.planned_rounds or super().planned_rounds(phase)

    def warnings(self, stage: Stage, entrants: int) -> list[str]:
        rounds = self.plan(stage, entrants).rounds
        numbers = {"rounds": rounds, "entrants": entrants, "opponents": entrants - 1}
        sentences = {
            SwissWarning.ROUND_ROBIN_FITS: _(
                "With a field of %(entrants)d, a round robin would fit better: "
                "everyone meets everyone."
            ),
            SwissWarning.MORE_ROUNDS_THAN_OPPONENTS: _(
                "There are more rounds (%(rounds)d) than opponents (%(opponents)d), "
                "so some will have to meet twice."
            ),
        }
        return [sentences[warning] % numbers for warning in swiss_warnings(entrants, rounds)]

    def progress(self, phase: Phase) -> str:
        rounds = len(phase.published) if phase.event.tournament.finished else phase.planned_rounds
        return ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}


class ClubSwiss(_Swiss):
    tiebreaks = (PRESETS["club"], PRESETS["team-swiss"])

    def __init__(
        self,
        label: StrOrPromise,
        blurb: StrOrPromise,
        pair: Callable[[History, Concession], Pairing],
    ) -> None:
        super().__init__(label, blurb)
        self._pair = pair

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [self._pair(group.history, leeway.concession)]


class FideSwiss(_Swiss):
    tiebreaks = (PRESETS["fide-swiss"], PRESETS["team-swiss"])
    fide_rules = True

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        if leeway.club_system:
            return [pair_club_dutch(group.history, leeway.concession)]
        return [pair_dutch(group.history)]
