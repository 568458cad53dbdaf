"""Knockouts: a seeded bracket, or a fresh draw for every round."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from pairing import knockout, trf
from pairing.history import History
from pairing.knockout import Bracket, Fault
from pairing.matches import MatchGame, Verdict, judge_knockout
from pairing.pairs import Pairing
from pairing.places import Standing
from pairing.planning import Plan, plan_knockout
from pairing.scoring import Colour, Outcome
from tournaments.formats.absences import KNOCKOUT_BYE
from tournaments.formats.base import Format, Leeway, Sample, TrfNames, randomness
from tournaments.formats.columns import Column
from tournaments.text.knockout_rounds import round_phrase, round_title
from tournaments.text.phrases import Phrase

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, StandingsLine, Table
    from tournaments.models import Stage

_THIRD_PLACE = ", with a match for third place"
_FAULTS = {
    Fault.EMPTY_ROUND: gettext_lazy("nobody plays in it."),
    Fault.ROUND_BEFORE_UNFINISHED: gettext_lazy("the round before is not over."),
    Fault.LOSER_PLAYS_ON: gettext_lazy("a loser plays on."),
    Fault.ROUND_AFTER_FINAL: gettext_lazy("it goes on after the final."),
    Fault.WRONG_MATCHES: gettext_lazy("its matches are not the bracket’s."),
}


class Knockout(Format):
    manual = "formats.md#knockout"
    settings = ("legs", "third_place")
    tiebreaks = ()
    team_tiebreaks = ("BC", "TBR", "BBE")
    allows_house_player = False  # one must not knock anyone out
    forfeits_leavers = True
    losers_play_on = False
    has_bracket = True
    allocated_bye = KNOCKOUT_BYE
    needs_winner = True
    shows_points = False
    names_rounds = True
    seeded: bool

    def plan(self, stage: Stage, entrants: int) -> Plan:
        return plan_knockout(entrants, self.seeded, stage.legs, stage.third_place)

    def can_continue_as(self, other: Format) -> bool:
        return isinstance(other, Knockout)

    def bracket(self, phase: Phase, history: History | None = None) -> Bracket:
        history = history or phase.groups[0].history
        return knockout.bracket(history, seeded=self.seeded, third_place=phase.stage.third_place)

    def find_fault(self, phase: Phase) -> tuple[Sheet | None, str] | None:
        if not phase.published:
            return None
        if empty := next((sheet for sheet in phase.published if not sheet.places), None):
            return empty, str(_FAULTS[Fault.EMPTY_ROUND])
        history, third_place = phase.groups[0].history, phase.stage.third_place
        found = knockout.find_fault(history, seeded=self.seeded, third_place=third_place)
        if found is None:
            return None
        number, fault = found
        sheet = None if fault is Fault.ROUND_AFTER_FINAL else phase.published[number - 1]
        return sheet, str(_FAULTS[fault])

    def has_more_rounds(self, phase: Phase) -> bool:
        if not phase.published:
            return True
        bracket = self.bracket(phase)  # forfeits can decide it with rounds to spare
        return len(bracket.rounds) > len(phase.published) and not bracket.decided

    def draw_label(self, phase: Phase) -> str:
        if not phase.published:
            return _("Make the draw")
        return _("Next: %(round)s") % {"round": self._title(phase, len(phase.published) + 1)}

    def round_title(self, sheet: Sheet) -> Phrase:
        return self._title(sheet.phase, sheet.index)

    def table_labels(self, table: Table) -> list[str]:
        phase = table.sheet.phase
        before = phase.sheets[table.sheet.index - 2] if table.sheet.index > 1 else None
        place = before.places.get(table.white.competitor.id) if before else None
        # A match between two who have both lost can only be the one for third place.
        lost = place is not None and place.recorded_outcome in (Outcome.LOSS, Outcome.FORFEIT_LOSS)
        labels = [_("For third place")] if lost else []
        if table.finished and len(self.counted_games(table)) < len(table.games):
            labels.append(_("Decided without the tie-break games"))
        return labels

    def progress(self, phase: Phase) -> str:
        legs = phase.stage.legs
        if legs == 1:
            return ""
        return ngettext("%(count)d game a match", "%(count)d games a match", legs) % {"count": legs}

    def counted_games(self, table: Table) -> list[MatchGame]:
        """Tie-break games stop counting when a correction decides the match without them."""
        games = table.match_games
        regular = [game for game in games if game.leg <= table.sheet.phase.stage.legs]
        return games if games == regular or judge_knockout(regular).level else regular

    def judge(self, table: Table) -> Verdict:
        games, winner = self.counted_games(table), table.match.decider_winner
        tiebreaks = table.sheet.phase.rules.tiebreaks
        return judge_knockout(games, tiebreaks, Colour(winner) if winner else None)

    def standings(self, group: Group, history: History) -> Sequence[Standing]:
        ended = group.event.tournament.finished and history.rounds == group.history.rounds
        return knockout.knockout_standings(history, self.bracket(group.phase, history), ended=ended)

    def columns(self, group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
        reached: dict[int, str] = {}
        note = ""
        if group.phase.published:
            bracket = self.bracket(group.phase)
            for each in bracket.rounds:
                players = (p for tie in each.ties if not tie.third_place for p in tie.known)
                reached |= dict.fromkeys(players, round_title(each))
            if len(bracket.still_in) == 1:
                reached |= dict.fromkeys(bracket.still_in, _("Winner"))
            elif not (bracket.decided or group.event.tournament.finished):
                note = _("Those who are still in have the place that they are already sure of.")
        cells = [reached.get(line.standing.player, "") for line in lines]
        heading = pgettext("round of a knockout", "Reached")
        return [Column(heading, _("How far they got"), cells, note=note)]

    def trf_words(self, stage: Stage) -> str:
        third_place = _THIRD_PLACE if stage.third_place else ""
        return f"{self.trf_names.words}, matches of {stage.legs}{third_place}"

    def trf_settings(self, report: trf.Report) -> dict[str, Any]:
        words = report.event.kind
        legs = re.search(r", matches of ([1-6])\b", words)
        return {"legs": int(legs[1]), "third_place": _THIRD_PLACE in words} if legs else {}

    def _title(self, phase: Phase, index: int) -> Phrase:
        rounds = self.bracket(phase).rounds
        if index > len(rounds):  # a draft that is no longer needed, after withdrawals
            return Phrase("round", number=index)
        return round_phrase(rounds[index - 1])


class SeededKnockout(Knockout):
    label = gettext_lazy("Seeded knockout")
    description = gettext_lazy("A bracket that keeps top seeds apart.")
    trf_names = TrfNames("Knockout (seeded)", "CUSTOM_KNOCKOUT", "CUSTOM_TEAM_KNOCKOUT")
    sample = Sample("Knockout Cup", 13, 1, {"third_place": True})
    seeded = True
    has_fixed_bracket = True

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [knockout.pair_bracket(group.history, third_place=group.phase.stage.third_place)]

    def opponents_can_change(self, sheet: Sheet) -> bool:
        return sheet.index == 1

    def reads_trf_code(self, code: str) -> bool:
        return "KNOCKOUT" in code


class RandomKnockout(Knockout):
    label = gettext_lazy("Random knockout")
    description = gettext_lazy("A fresh draw for every round.")
    trf_names = TrfNames("Knockout (random)", "CUSTOM_KNOCKOUT", "CUSTOM_TEAM_KNOCKOUT")
    sample = Sample("Lucky Dip 960", 9, 1, tournament={"variant": "chess960"})
    seeded = False

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        rng, third_place = randomness(group, group.phase.next_number), group.phase.stage.third_place
        return [knockout.pair_random_knockout(group.history, rng, third_place=third_place)]
