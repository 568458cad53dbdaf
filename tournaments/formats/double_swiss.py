"""The double-round Swiss: two games against each opponent."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from pairing import double_round, trf
from pairing.by_hand import pair_as_given
from pairing.club import pair_club_dutch, pair_monrad
from pairing.history import History
from pairing.matches import Verdict
from pairing.pairs import Concession, Pair, Pairing
from pairing.planning import Plan
from tournaments.formats.base import Leeway, Sample, TrfNames
from tournaments.formats.search import search
from tournaments.formats.swiss import Swiss

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.event import Group, Phase, Table
    from tournaments.models import Stage

_CODE = "CUSTOM_DOUBLESWISS"
_BLITZ = {"minutes": 3, "increment": 2}


@dataclass(eq=False)
class DoubleSwiss(Swiss):
    manual = "double-round-swiss.md#entering-results"
    system: Callable[[History, Concession], Pairing]
    label: StrOrPromise
    description: StrOrPromise
    trf_names: TrfNames
    sample: Sample

    allows_teams = False
    games_per_opponent = double_round.LEGS
    not_continued = _(
        "These rounds do not come in twos against one opponent with the colours reversed, so the "
        "event is imported as a Swiss with one game a round. Every result stands."
    )

    def plan(self, stage: Stage, entrants: int) -> Plan:
        single, legs = super().plan(stage, entrants), self.games_per_opponent
        return replace(single, games=single.games * legs, legs=legs)

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        pair = double_round.pair_double_round
        return [search(pair, group.history, leeway.concession, self.system)]

    def pair_by_hand(self, before: History, first: int, second: int, *, due_colours: bool) -> Pair:
        pair = double_round.pair_with_first_colours if due_colours else pair_as_given
        return pair(before, first, second)

    def judge(self, table: Table) -> Verdict:
        return double_round.judge_double_round(table.match_games)

    def progress(self, phase: Phase) -> str:
        rounds = len(phase.published) if phase.event.tournament.finished else phase.planned_rounds
        length = ngettext("%(count)d round of two games", "%(count)d rounds of two games", rounds)
        return length % {"count": rounds}

    def reads_trf_code(self, code: str) -> bool:
        return code == _CODE

    def can_continue(self, report: trf.Report) -> bool:
        return double_round.is_double_round(report.entrants)


DOUBLE_DUTCH = DoubleSwiss(
    pair_club_dutch,
    _("Double-round Swiss"),
    _("Two games against each opponent, for blitz."),
    TrfNames("Double-round Swiss (club Dutch)", _CODE, _CODE),
    Sample("Friday Blitz", 11, 2, tournament=_BLITZ),
)
DOUBLE_MONRAD = DoubleSwiss(
    pair_monrad,
    _("Double-round Monrad"),
    _("Two games against each opponent; 1 meets 2."),
    TrfNames("Double-round Swiss (Monrad)", _CODE, _CODE),
    Sample("Winter Blitz", 8, 1, tournament=_BLITZ),
)
