"""Knockouts: a seeded bracket, or a fresh draw for every round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing.history import History
from pairing.knockout import Bracket, bracket, pair_bracket, pair_random_knockout
from pairing.matches import MatchGame, Verdict, judge_knockout
from pairing.pairs import Pairing
from pairing.places import Standing, shared_places, standings
from pairing.planning import Plan, plan_knockout
from pairing.scoring import Colour, Outcome
from tournaments.formats.base import Format, Leeway, lots
from tournaments.text.knockout_rounds import round_title

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, Table
    from tournaments.models import Stage


class Knockout(Format):
    family = "knockout"
    tiebreaks = ((), ("BC", "TBR", "BBE"))
    locks_field = True
    eliminates = True
    seeded: ClassVar[bool]

    def plan(self, stage: Stage, entrants: int) -> Plan:
        return plan_knockout(entrants, self.seeded, stage.legs, stage.third_place)

    def bracket(self, phase: Phase, history: History | None = None) -> Bracket:
        history = history or phase.groups[0].history
        return bracket(history, seeded=self.seeded, third_place=phase.stage.third_place)

    def has_more_rounds(self, phase: Phase) -> bool:
        if not phase.published:
            return True
        picture = self.bracket(phase)  # forfeits can decide it with rounds to spare
        return len(picture.rounds) > len(phase.published) and not picture.decided

    def draw_label(self, phase: Phase) -> str:
        if not phase.published:
            return _("Make the draw")
        return _("Next: %(round)s") % {"round": self._title(phase, len(phase.published) + 1)}

    def round_title(self, sheet: Sheet) -> str:
        return self._title(sheet.phase, sheet.index)

    def table_labels(self, table: Table) -> list[str]:
        phase = table.sheet.phase
        before = phase.sheets[table.sheet.index - 2] if table.sheet.index > 1 else None
        place = before.places.get(table.white.competitor.id) if before else None
        # A match between two who have both lost can only be the one for third place.
        lost = place is not None and place.outcome in (Outcome.LOSS, Outcome.FORFEIT_LOSS)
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
        """By how far each got. The tie-breaks of a knockout settle matches, not places."""
        picture = self.bracket(group.phase, history)
        placed = (
            replace(standing, place=picture.places[standing.player], decided_by=None)
            for standing in standings(replace(history, tiebreaks=()))
        )

        def merit(standing: Standing) -> tuple[int | None, bool]:
            return standing.place, standing.player not in picture.still_in

        table = sorted(placed, key=lambda standing: (merit(standing), standing.player))
        ended = group.event.tournament.finished and history.rounds == group.history.rounds
        if picture.decided or not ended:
            return table
        # Stopped early: those still in share first place, not the one that they were sure of.
        places = shared_places(list(map(merit, table)))
        return [replace(s, place=place) for s, place in zip(table, places, strict=True)]

    def _title(self, phase: Phase, index: int) -> str:
        rounds = self.bracket(phase).rounds
        if index > len(rounds):  # a draft that withdrawals have overtaken
            return _("Round %(number)d") % {"number": index}
        return round_title(rounds[index - 1])


class SeededKnockout(Knockout):
    seeded = True

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [pair_bracket(group.history, third_place=group.phase.stage.third_place)]


class RandomKnockout(Knockout):
    seeded = False

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        hat, third_place = lots(group, group.phase.next_number), group.phase.stage.third_place
        return [pair_random_knockout(group.history, hat, third_place=third_place)]
