"""The stage that carries a report's event on: its system, points and starting order."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pairing import trf
from pairing.fide import ranking_key
from pairing.scoring import POINT
from tournaments.files.assembly import BadFileError
from tournaments.files.trf.rounds import ReportedRound
from tournaments.files.trf.systems import PROGRAM, named_system
from tournaments.formats import DEFAULT, FORMATS, RATED, or_default
from tournaments.models import Stage, Tournament
from tournaments.models.stages import MAX_SWISS_ROUNDS
from tournaments.text.names import fold

_MOST_POINTS = 10


def system_of(report: trf.Report, warnings: list[str]) -> str:
    """The key of the format that the file names, or of the nearest that can carry it on."""
    named = named_system(report.event)
    if named and not (report.teams or FORMATS[named].allows_individuals):
        named = None
    system = or_default(named or RATED, teams=bool(report.teams))
    if named is None:
        warnings.append(
            _("ChessHost has no system %(code)s. New rounds are paired by: %(ours)s.")
            % {"code": report.event.system[:40], "ours": FORMATS[system].label}
        )
    elif not FORMATS[system].can_continue(report):
        warnings.append(str(FORMATS[system].not_continued))
        system = DEFAULT
    warnings += FORMATS[system].trf_warnings(report)
    return system


def stage_of(report: trf.Report, system: str, tournament: Tournament) -> Stage:
    history = report.entrants
    settings = FORMATS[system].trf_settings(report)
    stage = Stage(system=system, initial_colour=history.initial_colour.value, **settings)
    if max(vars(history.scoring).values()) > _MOST_POINTS * POINT:
        raise BadFileError(_("A result is worth at most %(most)d points.") % {"most": _MOST_POINTS})
    stage.set_scoring(history.scoring)
    stage.tiebreaks = list(history.tiebreaks)
    if not stage.tiebreaks and report.event.program != PROGRAM:
        stage.tiebreaks = FORMATS[system].default_tiebreaks(tournament)
    stage.game_points_first = bool(history.teams and history.teams.game_points_first)
    stage.order = Stage.Order.RATING if _is_by_rating(report) else Stage.Order.LISTED
    if "planned_rounds" in FORMATS[system].settings:
        rounds = history.total_rounds // FORMATS[system].games_per_opponent
        if rounds > MAX_SWISS_ROUNDS:
            sentence = _("A Swiss has at most %(most)d rounds.")
            raise BadFileError(sentence % {"most": MAX_SWISS_ROUNDS})
        stage.planned_rounds = rounds or None
    return stage


def infer_matches(stage: Stage, rounds: Sequence[ReportedRound]) -> None:
    """Sets the games in a match, and the match for third place, as the last round shows them."""
    if not rounds or not rounds[-1].matches:
        return
    stage.legs = min(6, *(match.games[-1].leg for match in rounds[-1].matches))
    # Two semi-finals lead to two matches only when their losers play on.
    stage.third_place = (
        len(rounds) > 1
        and len(rounds[-2].matches) == 2
        and not rounds[-2].byes
        and len(rounds[-1].matches) + len(rounds[-1].byes) == 2
    )


def _is_by_rating(report: trf.Report) -> bool:
    """Then late entries can take their proper place without moving anyone out of order."""
    history = report.entrants
    if report.teams or not any(player.rating for player in history.players):
        return False
    keys = [
        ranking_key(
            p.rating, report.details[p.number].title, "" if history.rounds else fold(p.name)
        )
        for p in history.players
    ]
    return keys == sorted(keys)
