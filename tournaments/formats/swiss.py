"""The Swiss systems."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing import trf
from pairing.by_hand import bye_as_given, pair_as_given, pair_with_due_colours
from pairing.club import pair_club_dutch, pair_monrad
from pairing.fide import pair_dutch, supports_baku, with_baku
from pairing.history import History
from pairing.pairs import Bye, Pair, Pairing
from pairing.percentage import by_percentage
from pairing.places import Standing
from pairing.planning import Plan, SwissWarning, plan_swiss, suggested_rounds, swiss_warnings
from pairing.scoring import Colour
from pairing.seating import lot
from pairing.tiebreaks import PRESETS
from pairing.trf.report import DUTCH_CODES
from tournaments.formats.base import POINTS_SETTINGS, Format, Leeway, Sample, TrfNames
from tournaments.formats.columns import Column, before_tiebreaks, games_and_percentage
from tournaments.formats.search import search
from tournaments.models import Stage

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet, StandingsLine


class Swiss(Format):
    settings: tuple[str, ...] = (
        *POINTS_SETTINGS,
        "planned_rounds",
        "bye_worth",
        "clubs_apart_rounds",
        "percentage",
    )
    tiebreaks = PRESETS["club"]
    team_tiebreaks = PRESETS["team-swiss"]
    takes_late_entries = True
    takes_requested_byes = True
    allows_free_pairing = True
    keeps_players_apart = True
    explains_pairings = True
    follows_rating_corrections = True  # C.04.2 art. 2.3, which suits a club night as well

    def plan(self, stage: Stage, entrants: int) -> Plan:
        return plan_swiss(entrants, stage.planned_rounds or suggested_rounds(entrants))

    def can_continue_as(self, other: Format) -> bool:
        return isinstance(other, Swiss) and other.games_per_opponent == self.games_per_opponent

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

    def pair_by_hand(self, before: History, first: int, second: int, *, due_colours: bool) -> Pair:
        return (pair_with_due_colours if due_colours else pair_as_given)(before, first, second)

    def bye_by_hand(self, before: History, number: int) -> Bye:
        return bye_as_given(before, number, fide_rules=False)

    def ranks_by_score(self, stage: Stage) -> bool:
        return stage.percentage != Stage.Percentage.RANKS

    def standings(self, group: Group, history: History) -> Sequence[Standing]:
        stage, by_points = group.phase.stage, super().standings(group, history)
        if self.ranks_by_score(stage):
            return by_points
        return by_percentage(history, by_points, stage.minimum_games)

    def columns(self, group: Group, lines: Sequence[StandingsLine]) -> list[Column]:
        stage, columns = group.phase.stage, super().columns(group, lines)
        if not stage.percentage:
            return columns
        note = ""
        if stage.percentage == Stage.Percentage.RANKS:
            note = _("Places go by percentage, then by points.")
            if least := stage.minimum_games:
                note = _(
                    "Places go by percentage, then by points. "
                    "Whoever has played fewer than %(least)d comes after the others."
                ) % {"least": least}
        return before_tiebreaks(group, columns, games_and_percentage(group, lines, note))

    def find_fault(self, phase: Phase) -> tuple[Sheet | None, str] | None:
        if phase.stage.percentage == Stage.Percentage.RANKS and len(phase.event.phases) > 1:
            return None, _("a playoff is seeded by points, so places cannot go by percentage.")
        return None

    def progress(self, phase: Phase) -> str:
        rounds = len(phase.published) if phase.event.tournament.finished else phase.planned_rounds
        return ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}


class ClubDutch(Swiss):
    label = gettext_lazy("Swiss")
    description = gettext_lazy("Top half meets bottom half (Dutch). Best for most nights.")
    trf_names = TrfNames("Swiss System (club Dutch)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS")
    sample = Sample("Tuesday Rapid", 15, 2)

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [search(pair_club_dutch, group.history, leeway.concession)]


class Monrad(Swiss):
    label = gettext_lazy("Monrad Swiss")
    description = gettext_lazy("1 meets 2, 3 meets 4: close games from the start.")
    trf_names = TrfNames("Swiss System (Monrad)", "CUSTOM_SWISS", "CUSTOM_TEAM_SWISS")
    sample = Sample("Monrad Blitz", 12, 2, tournament={"minutes": 3, "increment": 2})

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        return [search(pair_monrad, group.history, leeway.concession)]


class FideSwiss(Swiss):
    """What FIDE's systems for individuals and for teams have in common."""

    tiebreaks = PRESETS["fide-swiss"]
    records_departures = True

    def initial_colour(self, stage: Stage) -> Colour:
        """By lot (C.04.3 art. 5.1, C.04.6 art. 4.1)."""
        return Colour.BLACK if lot(stage.random_seed, "initial colour") < 0.5 else Colour.WHITE

    def by_club_system(self, group: Group, leeway: Leeway) -> Pairing:
        return search(pair_club_dutch, group.history, leeway.concession)

    def bye_by_hand(self, before: History, number: int) -> Bye:
        return bye_as_given(before, number, fide_rules=True)

    def trf_settings(self, report: trf.Report) -> dict[str, Any]:
        # The setting also accelerates late entries. But before round 1 it recomputes the virtual
        # points, ignoring booked byes, so then it is set only if they would come out the same.
        history = report.entrants
        return {
            "baku": report.event.system.endswith("_BAKU")
            and supports_baku(history.scoring)
            and (history.rounds > 0 or (not history.absent and with_baku(history) == history))
        }


class FideDutch(FideSwiss):
    label = gettext_lazy("FIDE Dutch")
    description = gettext_lazy("The exact Swiss rules, for rated events.")
    settings = (*Swiss.settings, "baku")
    # bbpPairings 6 refuses FIDE_DUTCH_2026. The plain code means the rules in force.
    trf_names = TrfNames("Swiss System (FIDE Dutch)", "FIDE_DUTCH", "CUSTOM_TEAM_SWISS")
    sample = Sample("Spring Open", 24, 3, tournament={"minutes": 90, "increment": 30})
    allows_teams = False
    unrated_order = Stage.Order.RATING

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        if leeway.club_system:
            return [self.by_club_system(group, leeway)]
        return [search(pair_dutch, group.history)]

    def trf_code(self, stage: Stage, *, teams: bool) -> str:
        return super().trf_code(stage, teams=teams) + ("_BAKU" if stage.baku and not teams else "")

    def reads_trf_code(self, code: str) -> bool:
        return code.removesuffix("_BAKU") in DUTCH_CODES
