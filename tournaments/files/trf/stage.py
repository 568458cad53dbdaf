"""The stage that carries a report's event on: its system, points and starting order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from django.utils.translation import gettext as _

from pairing import trf
from pairing.fide import ranking_key, supports_baku, with_baku
from pairing.history import History
from pairing.round_robin import rest_of_cycle, rounds_in_a_cycle
from pairing.scoring import POINT
from pairing.trf.source import MAX_ROUNDS
from tournaments.files.assembly import BadFileError
from tournaments.files.trf.rounds import ReportedRound
from tournaments.files.trf.systems import PROGRAM, named_cycles, named_knockout, named_system
from tournaments.formats import FORMATS
from tournaments.models import Stage, Tournament
from tournaments.models.stages import MAX_CYCLES, MAX_SWISS_ROUNDS
from tournaments.text.names import fold

_MOST_POINTS = 10


def system_of(report: trf.Report, warnings: list[str]) -> str:
    """The key of the format that the file names, or of the nearest that can carry it on."""
    system = named_system(report.event, teams=bool(report.teams))
    if system is None:
        system = "club-dutch" if report.teams else "dutch"
        warnings.append(
            _("ChessHost has no system %(code)s. New rounds are paired by: %(ours)s.")
            % {"code": report.event.system[:40], "ours": FORMATS[system].label}
        )
    elif FORMATS[system].fixed_schedule and not _is_round_robin(report):
        system = "club-dutch"
        warnings.append(
            _(
                "These rounds cannot be continued as a round robin by the Berger tables, so the "
                "event is imported as a Swiss. Every result stands."
            )
        )
    return system


def stage_of(report: trf.Report, system: str, tournament: Tournament) -> Stage:
    history = report.entrants
    stage = Stage(system=system, initial_colour=history.initial_colour.value)
    if max(vars(history.scoring).values()) > _MOST_POINTS * POINT:
        raise BadFileError(_("A result is worth at most %(most)d points.") % {"most": _MOST_POINTS})
    stage.set_scoring(history.scoring)
    stage.tiebreaks = list(history.tiebreaks)
    if not stage.tiebreaks and report.event.program != PROGRAM:
        stage.tiebreaks = FORMATS[system].default_tiebreaks(tournament)
    stage.game_points_first = bool(history.teams and history.teams.game_points_first)
    stage.order = Stage.Order.RATING if _is_by_rating(report) else Stage.Order.LISTED
    if FORMATS[system].fixed_schedule:
        stage.cycles = _cycles(report)
        stage.plain_order = named_cycles(report.event) > 1 and "BERGER" in report.event.system
    elif not FORMATS[system].eliminates:
        _plan_swiss(stage, report)
    return stage


def plan_knockout(stage: Stage, event: trf.Event, rounds: Sequence[ReportedRound]) -> None:
    """As our own reports say in words, or else as the last round shows."""
    if named := named_knockout(event):
        stage.legs, stage.third_place = named
        return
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


def _plan_swiss(stage: Stage, report: trf.Report) -> None:
    history = report.entrants
    if history.total_rounds > MAX_SWISS_ROUNDS:
        raise BadFileError(_("A Swiss has at most %(most)d rounds.") % {"most": MAX_SWISS_ROUNDS})
    stage.planned_rounds = history.total_rounds or None
    # As a setting, the acceleration also reaches late entries. Before round 1 it would be
    # worked out anew, without regard to booked byes.
    stage.baku = (
        FORMATS[stage.system].fide_rules
        and report.event.system.endswith("_BAKU")
        and supports_baku(history.scoring)
        and (history.rounds > 0 or (not history.absent and with_baku(history) == history))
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


def _cycles(report: trf.Report) -> int:
    history = report.entrants
    needed = ceil(history.total_rounds / rounds_in_a_cycle(len(history.players)))
    return max(needed, named_cycles(report.event))


def _is_round_robin(report: trf.Report) -> bool:
    """Nobody meets twice in a cycle, once the tables have filled the last one up."""
    history = _numbered_from_one(report.entrants)
    length = rounds_in_a_cycle(len(history.players))
    if len(history.players) < 2 or _cycles(report) > MAX_CYCLES:
        return False
    if length > MAX_ROUNDS:  # more than a report can hold, and too many to draw just to compare
        return False
    met = [
        (index // length, player.number, record.opponent)
        for player in history.players
        for index, record in enumerate(player.records)
        if record.opponent and player.number < record.opponent
    ]
    cycle, drawn = divmod(history.rounds, length)
    rest = rest_of_cycle(history, cycle + 1) if drawn else ()
    coming = [(pair.white, pair.black) for pairing in rest for pair in pairing.pairs]
    met += [(cycle, min(pair), max(pair)) for pair in coming]
    return len(set(met)) == len(met) and (drawn + len(rest)) % length == 0


def _numbered_from_one(history: History) -> History:
    new = {player.number: number for number, player in enumerate(history.players, 1)}
    players = tuple(
        replace(
            player,
            number=new[player.number],
            records=tuple(replace(r, opponent=new.get(r.opponent or 0)) for r in player.records),
        )
        for player in history.players
    )
    return replace(history, players=players)
