"""A team event's match points: as stated, or as deduced from the teams' totals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pairing.history import History, Record, TeamRules
from pairing.scoring import POINT, Scoring
from pairing.trf.causes import Cause
from pairing.trf.points import keyed_values
from pairing.trf.report import Notice, Team
from pairing.trf.source import TrfLine, TrfSource, decimal, quoted

MATCH_POINTS = Scoring(win=2 * POINT, draw=POINT, bye=POINT)  # a bye is a drawn match (C.04.6)

_MATCH_KEYS = {"TW": "win", "TD": "draw", "TL": "loss", "P": "bye", "A": "absence", "Z": "absence"}


@dataclass(frozen=True)
class TrfTeam:
    """One team, as read from a 310 or 013 record."""

    line: TrfLine
    team: Team
    strength: int | None = None
    match_points: int | None = None
    game_points: int | None = None


def with_match_points(
    source: TrfSource,
    history: History,
    rules: TeamRules,
    bye_line: TrfLine | None,
    trf_teams: Mapping[int, TrfTeam],
    stated: dict[str, int],
) -> History:
    """Give the history its match points, and check the teams' stated totals against it."""
    if bye_line:
        if (match_points := bye_line.tenths_at(5, 8, Cause("the bye's match points"))) is not None:
            stated["bye"] = match_points
        if (game_points := bye_line.tenths_at(10, 13, Cause("the bye's game points"))) is not None:
            each, rest = divmod(game_points, rules.boards)
            rules = replace(rules, game_scoring=replace(rules.game_scoring, bye=each))
            if rest:
                cause = Cause("the bye's game points cannot be shared evenly among the boards")
                source.warn(Notice.NOT_APPLIED, bye_line, cause)
    scoring = replace(MATCH_POINTS, **{"bye": stated.get("draw", POINT)} | stated)
    history = replace(history, scoring=scoring, teams=rules)
    faults = _wrong_totals(history, trf_teams)
    three_for_a_win = replace(history, scoring=replace(scoring, win=3 * POINT))
    if faults and "win" not in stated and not _wrong_totals(three_for_a_win, trf_teams):
        cause = Cause("the match points add up with 3 for a win, so that is used")
        source.warn(Notice.SCORING_DEDUCED, faults[0][0], cause)
        return three_for_a_win
    won = replace(rules, game_scoring=replace(rules.game_scoring, bye=rules.game_scoring.win))
    for base in (history, three_for_a_win) if faults and "bye" not in stated else ():
        for bye_rules in (rules, won):
            other = replace(
                base, scoring=replace(base.scoring, bye=base.scoring.win), teams=bye_rules
            )
            if stated.get("win") in (None, base.scoring.win) and not _wrong_totals(
                other, trf_teams
            ):
                cause = Cause("the match points add up with a bye worth a win, so that is used")
                source.warn(Notice.SCORING_DEDUCED, faults[0][0], cause)
                return other
    for line, cause in faults:
        source.warn(Notice.POINTS_DIFFER, line, cause)
    return history


def stated_match_points(source: TrfSource) -> dict[str, int]:
    stated = {}
    for line in source.take("362"):
        for key, value in keyed_values(line):
            if key not in _MATCH_KEYS:
                raise line.error(
                    Cause("record 362 has no kind of result called %(text)s", text=quoted(key))
                )
            stated[_MATCH_KEYS[key]] = value
    return stated


def _wrong_totals(
    history: History, trf_teams: Mapping[int, TrfTeam]
) -> list[tuple[TrfLine, Cause]]:
    faults = []
    for team in history.players:
        trf_team = trf_teams[team.number]
        stated = trf_team.match_points
        found = sum(history.scoring.points(r.outcome) for r in team.records)
        if stated not in (None, found):
            cause = Cause(
                "the results of team %(team)s add up to %(found)s match points, and "
                "%(name)s is given %(stated)s",
                team=team.number,
                found=decimal(found),
                name=quoted(team.name),
                stated=decimal(stated or 0),
            )
            faults.append((trf_team.line, cause))
        stated = trf_team.game_points
        found = sum(map(history.game_points, team.records))
        if stated not in (None, found):
            cause = Cause(
                "the results of team %(team)s add up to %(found)s game points, and %(name)s"
                " is given %(stated)s",
                team=team.number,
                found=decimal(found),
                name=quoted(team.name),
                stated=decimal(stated or 0),
            )
            faults.append((trf_team.line, cause))
    return faults


def adds_up(team: TrfTeam, records: list[Record], stated: Mapping[str, int]) -> bool:
    """Whether the team's stated match points are those of these records."""
    systems = (replace(MATCH_POINTS, **{"win": win * POINT, **stated}) for win in (2, 3))
    return any(team.match_points == sum(s.points(r.outcome) for r in records) for s in systems)
