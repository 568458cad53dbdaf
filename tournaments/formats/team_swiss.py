"""FIDE's Swiss Team Pairing System."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing import team_swiss, trf
from pairing.history import ColourType, History, TeamSwissRules
from pairing.pairs import Pair, Pairing, Why
from pairing.scoring import POINT
from pairing.trf.team_code import read_team_code, team_code
from tournaments.formats.base import POINTS_SETTINGS, Leeway, Sample, TrfNames
from tournaments.formats.search import search
from tournaments.formats.swiss import FideSwiss
from tournaments.models import Stage

if TYPE_CHECKING:
    from tournaments.event import Group, Phase, Sheet


class FideTeamSwiss(FideSwiss):
    label = gettext_lazy("FIDE team Swiss")
    description = gettext_lazy("The exact Swiss rules, for rated team events.")
    settings = (
        *POINTS_SETTINGS,
        "planned_rounds",
        "team_bye_worth",
        "colour_preferences",
        "first_score_only",
        "clubs_apart_rounds",
        "baku",
    )
    trf_names = TrfNames("Swiss System (FIDE teams)", "CUSTOM_SWISS", "FIDE_TEAM")
    sample = Sample(
        "Team Championship",
        7,
        2,
        {"planned_rounds": 4, "bye_points": POINT},
        {"boards": 3, "minutes": 90, "increment": 30},
    )
    allows_individuals = False
    colours_bar_pairs = False
    # C.04.6 art. 1.1: the arbiter sets the pairing numbers, and they then stay.
    unrated_order = Stage.Order.LISTED
    follows_rating_corrections = False

    def team_swiss_rules(self, stage: Stage) -> TeamSwissRules:
        return TeamSwissRules(ColourType(stage.colour_preferences), not stage.first_score_only)

    def draw(self, group: Group, leeway: Leeway) -> Sequence[Pairing]:
        if leeway.club_system:
            return [_without_colour_breaches(self.by_club_system(group, leeway))]
        return [search(team_swiss.pair_team_swiss, group.history)]

    def pair_by_hand(self, before: History, first: int, second: int, *, due_colours: bool) -> Pair:
        return team_swiss.pair_by_hand(before, first, second, due_colours=due_colours)

    def find_fault(self, phase: Phase) -> tuple[Sheet | None, str] | None:
        if phase.event.tournament.for_teams:
            return super().find_fault(phase)
        return None, _("FIDE’s team Swiss needs at least two boards in a match.")

    def trf_code(self, stage: Stage, *, teams: bool) -> str:
        rules = self.team_swiss_rules(stage)
        return team_code(rules, ranked_by_games=stage.game_points_first, baku=stage.baku)

    def reads_trf_code(self, code: str) -> bool:
        return read_team_code(code, ranked_by_games=False) is not None

    def trf_settings(self, report: trf.Report) -> dict[str, Any]:
        teams, rules = report.entrants.teams, _stated_rules(report)
        by_games = bool(teams and teams.game_points_first)
        return {
            "baku": super().trf_settings(report)["baku"] and not by_games,
            "colour_preferences": rules.colours.value,
            "first_score_only": not rules.second_score,
        }

    def trf_warnings(self, report: trf.Report) -> list[str]:
        if _stated_rules(report).game_points_first is None:
            return []
        return [
            _(
                "The file pairs by one of match points and game points, and ranks by the other. "
                "Here new rounds are paired by the score that ranks."
            )
        ]


def _stated_rules(report: trf.Report) -> TeamSwissRules:
    teams = report.entrants.teams
    return (teams and teams.swiss) or TeamSwissRules()


def _without_colour_breaches(pairing: Pairing) -> Pairing:
    """The club system marks a third colour running, which breaks no rule of this one."""
    pairs = (
        replace(pair, reasons=tuple(r for r in pair.reasons if r.why is not Why.COLOUR_BREACH))
        for pair in pairing.pairs
    )
    return replace(pairing, pairs=tuple(pairs))
