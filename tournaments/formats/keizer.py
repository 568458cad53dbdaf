"""Keizer: a season without a fixed number of rounds, for whoever turns up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing import keizer, trf
from pairing.history import History, Record
from pairing.keizer.ladder import own_shares
from pairing.keizer.rules import rules_of
from pairing.pairs import Bye, Pair, Pairing
from pairing.places import Standing
from pairing.planning import Plan, plan_swiss
from pairing.scoring import Outcome
from tournaments.formats.absences import CLUB_ABSENCES
from tournaments.formats.base import Format, Leeway, Sample, TrfNames
from tournaments.formats.columns import Column, games_and_percentage
from tournaments.formats.keizer_working import ScoreWorking, score_working
from tournaments.models import Stage
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.text.figures import figure, points_text
from tournaments.text.shares import SHARES, share_text

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, SittingOut, StandingsLine

_ROUNDS_BOOKED_AHEAD = 8
_SHARES = ("bye", "duty", "notice", "absence")


class Keizer(Format):
    manual = "keizer.md#a-season"
    label = gettext_lazy("Keizer")
    description = gettext_lazy("A ladder for a season: whoever turns up each week plays.")
    settings = ("rematch_gap", "keizer_first_value")  # the second stands for all its values
    tiebreaks = team_tiebreaks = ()
    trf_names = TrfNames("Keizer", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS")
    sample = Sample(
        "Winter Ladder", 14, 5, tournament={"minutes": 60, "increment": 30}, absent_each_round=3
    )
    not_continued = gettext_lazy(
        "This is not a Keizer that ChessHost can carry on: it has teams, or values that are not "
        "on offer. The event is imported as a Swiss. Every result stands."
    )
    absences = CLUB_ABSENCES
    finish_label = gettext_lazy("Finish the season")
    allows_teams = False
    takes_late_entries = True
    takes_requested_byes = True
    starts_with_roll_call = True
    is_open_ended = True
    allows_free_pairing = True
    keeps_players_apart = True
    explains_pairings = True
    takes_tiebreaks = False
    postponed_is_draw = False
    stranded_winner_gets = Outcome.ALLOCATED_BYE  # a full-point bye is a duty for the club here

    def plan(self, stage: Stage, entrants: int) -> Plan:
        return plan_swiss(entrants, 1)

    def with_settings(self, rules: History, stage: Stage) -> History:
        return keizer.as_season(rules, _rules(stage))

    def takes_absence_requests(self, stage: Stage) -> bool:
        return not stage.absences_in_person

    # Pairing

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [keizer.pair_keizer(group.history)]

    def group_rounds(self, group: Group) -> int:
        return min(len(group.phase.published) + 1, MAX_SWISS_ROUNDS)

    def bookable_rounds(self, phase: Phase) -> int:
        return min(len(phase.published) + _ROUNDS_BOOKED_AHEAD, MAX_SWISS_ROUNDS)

    def find_fault(self, phase: Phase) -> tuple[Sheet | None, str] | None:
        if phase.event.tournament.for_teams:
            return None, _("a Keizer is for individuals.")
        if max(phase.rounds, default=0) > MAX_SWISS_ROUNDS:
            return None, _("a Keizer has at most %(most)d rounds.") % {"most": MAX_SWISS_ROUNDS}
        return None

    def pair_by_hand(self, before: History, first: int, second: int, *, due_colours: bool) -> Pair:
        return keizer.pair_by_hand(before, first, second, due_colours=due_colours)

    def bye_by_hand(self, before: History, number: int) -> Bye:
        return keizer.bye_by_hand(before, number)

    # Standings

    def standings(self, group: Group, history: History) -> Sequence[Standing]:
        return _ladders(group)[history.rounds].standings(group.unranked)

    def scores_after(self, group: Group, rounds: int) -> Mapping[int, Fraction]:
        ladder = _ladders(group)[rounds]
        return {number: ladder.score(number) for number in ladder.order}

    def columns(self, group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
        ladder = _ladders(group)[-1]
        values = [ladder.values[line.standing.player] for line in lines]
        note = _(
            "A win earns the opponent’s value, and a draw half of it. "
            "Every round is counted again as the values move."
        )
        scores = [figure(line.points) for line in lines]
        return [
            Column(_("Score"), _("Keizer score"), scores, page="score/", note=note),
            Column(_("Value"), _("Value"), list(map(str, values)), figures=values),
            *games_and_percentage(group, lines),
        ]

    def movements(self, group: Group) -> Mapping[int, int]:
        ladders = _ladders(group)
        latest = ladders[-1].rounds
        if latest < 2:
            return {}
        now, before = (
            {line.player: line.place for line in ladder.standings(group.unranked) if line.place}
            for ladder in (ladders[-1], ladders[latest - 1])
        )
        return {number: before[number] - place for number, place in now.items()}

    def score_working(self, group: Group, number: int) -> ScoreWorking:
        return score_working(group, _ladders(group)[-1], number)

    def bye_score(self, bye: SittingOut) -> str:
        """None is shown: it moves with the player's value, and the games beside it show 1 or 0."""
        return ""

    def bye_worth(self, bye: SittingOut) -> str:
        (group,) = bye.sheet.phase.groups
        player = group.history.by_number[group.numbers[bye.competitor.id]]
        records = (*player.records[: bye.sheet.index - 1], Record(bye.outcome))
        *_earlier, (share, _over) = own_shares(
            replace(player, records=records), rules_of(group.history)
        )
        if not share:
            return points_text(Fraction(0))
        return _("%(share)s\N{NO-BREAK SPACE}× own value") % {"share": share_text(share)}

    def progress(self, phase: Phase) -> str:
        rounds = len(phase.published)
        if phase.event.tournament.finished:
            return ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}
        so_far = ngettext("%(count)d round so far", "%(count)d rounds so far", rounds)
        return so_far % {"count": rounds} if rounds else ""

    # Rating reports

    def trf_words(self, stage: Stage) -> str:
        return _rules(stage).words()

    def trf_rounds_to_come(self, group: Group) -> int:
        """Enough for every booked absence. With only one, a leaver would look like an absentee."""
        phase = group.phase
        booked = [n for n, row in phase.rounds.items() if row.pk in phase.event.seats_by_round]
        last = min(max([len(phase.published) + 2, *booked]), MAX_SWISS_ROUNDS)
        return last - len(phase.published)

    def trf_standings(self, group: Group) -> Sequence[Standing]:
        return _ladders(group)[-1].standings()

    def can_continue(self, report: trf.Report) -> bool:
        try:
            settings = self.trf_settings(report)
        except ValueError:
            return False
        return all(settings[f"keizer_{name}"] in SHARES for name in _SHARES)

    def trf_settings(self, report: trf.Report) -> dict[str, Any]:
        rules = keizer.Rules.from_words(report.event.kind)
        return {
            "rematch_gap": rules.gap,
            "keizer_first_value": rules.first_value,
            "keizer_without_own_value": not rules.own_value,
            "keizer_most_absences": rules.most_absences,
            **{f"keizer_{name}": str(getattr(rules, name)) for name in _SHARES},
        }


def _rules(stage: Stage) -> keizer.Rules:
    return keizer.Rules(
        first_value=stage.keizer_first_value,
        own_value=not stage.keizer_without_own_value,
        most_absences=stage.keizer_most_absences,
        gap=stage.rematch_gap,
        **{name: Fraction(getattr(stage, f"keizer_{name}")) for name in _SHARES},
    )


def _ladders(group: Group) -> list[keizer.Ladder]:
    """At the start and after each round. Every page needs them, so the group keeps them."""
    known = vars(group)
    if "ladders" not in known:
        known["ladders"] = keizer.ladders(group.played_history)
    ladders: list[keizer.Ladder] = known["ladders"]
    return ladders
