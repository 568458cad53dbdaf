"""Reading the teams: rosters, match points, byes, and the history that they make."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

from pairing.history import History, Player, Record, TeamRules
from pairing.scoring import POINT, Colour, Outcome, Scoring
from pairing.trf.matches import Matches, alternating, padded
from pairing.trf.players import ABSENT, TrfPlayer, realigned, rounds_paired
from pairing.trf.points import keyed_values, read_scoring
from pairing.trf.report import Event, Notice, Report, Team
from pairing.trf.settings import (
    Settings,
    read_forbidden,
    read_requested_byes,
    read_virtual_points,
)
from pairing.trf.source import TrfLine, TrfSource, check_size, decimal, quoted

MATCH_POINTS = Scoring(win=2 * POINT, draw=POINT, bye=POINT)  # a bye is a drawn match (C.04.6)

_MAX_BOARDS = 100
_MATCH_KEYS = {"TW": "win", "TD": "draw", "TL": "loss", "P": "bye", "A": "absence", "Z": "absence"}
_ALIGNED_013 = re.compile(r".{36}([ 0-9]{3}[0-9] )+ *")
_ALIGNED_310 = re.compile(r".{72} ([ 0-9]{3}[0-9] )+ *")
_BYES = (Outcome.ALLOCATED_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE)


@dataclass(frozen=True)
class _TrfTeam:
    """One team, as read from a 310 or 013 record."""

    line: TrfLine
    team: Team
    strength: int | None = None
    match_points: int | None = None
    game_points: int | None = None


def read_team_report(
    source: TrfSource, event: Event, settings: Settings, entries: dict[int, TrfPlayer]
) -> Report:
    trf_teams = _read_teams(source, entries)
    teams = {number: trf_team.team for number, trf_team in trf_teams.items()}
    matches = Matches(source, teams, entries)
    bye_line = next(iter(source.take("320")), None)
    allocated = _allocated_byes(bye_line, matches) if bye_line else set()
    rounds = max([rounds_paired(entries), *(n for n, _ in allocated | matches.sides.keys())])
    colours = _board_colours(source, matches)
    check_size(max(len(entries), len(teams) * len(colours)), rounds)
    games = read_scoring(source, entries, rounds, {}, teams=True)

    records = {
        team: [
            matches.record(number, team, colours, games)
            if (number, team) in matches.sides
            else _without_match(matches, number, team, (number, team) in allocated)
            for number in range(1, rounds + 1)
        ]
        for team in teams
    }
    byes = read_requested_byes(source, records, rounds)
    games_first = settings.score == "GPTS" or (
        settings.score == "PTS" and bool(re.search("(?<!_MP)_GP", event.system))
    )
    virtual = read_virtual_points(source, teams, match_points=not games_first)
    players = tuple(
        Player(
            number,
            trf_team.team.name,
            trf_team.strength,
            tuple(
                replace(r, boards=r.boards or (r.outcome,) * len(colours)) for r in records[number]
            ),
            virtual.get(number, ()),
        )
        for number, trf_team in trf_teams.items()
    )
    rules = TeamRules(len(colours), replace(games, bye=games.draw), games_first)
    history = History(players, rounds, forbidden=read_forbidden(source, teams), teams=rules)
    people = tuple(
        Player(n, entry.name, entry.rating, tuple(map(entry.record, range(rounds))))
        for n, entry in sorted(entries.items())
    )
    return Report(
        History(people, rounds, games),
        event,
        requested_byes=byes,
        teams=tuple(_with_lineups(team, matches, rounds, len(colours)) for team in teams.values()),
        team_history=_with_match_points(source, history, rules, bye_line, trf_teams),
    )


def _read_teams(source: TrfSource, entries: Mapping[int, TrfPlayer]) -> dict[int, _TrfTeam]:
    old = source.take("013")
    found = [_read_310(line, entries) for line in source.take("310")]
    found = found or [_read_013(line, number, entries) for number, line in enumerate(old, 1)]
    trf_teams: dict[int, _TrfTeam] = {}
    seen: set[int] = set()
    for trf_team in found:
        if not trf_team.team.number or trf_team.team.number in trf_teams:
            raise trf_team.line.error("each team needs a number of its own in columns 5-7")
        for player in trf_team.team.roster:
            if player in seen:
                raise trf_team.line.error(f"player {player} is already in a team")
            seen.add(player)
        trf_teams[trf_team.team.number] = trf_team
    return dict(sorted(trf_teams.items()))


def _read_013(line: TrfLine, number: int, entries: Mapping[int, TrfPlayer]) -> _TrfTeam:
    line = realigned(line, 36, _ALIGNED_013)
    # The name may end in a digit, with no blank before the first member's number.
    members = TrfLine(line.number, f"{line.code:36}{line.text[36:]}").numbers_from(37, entries)
    name = unicodedata.normalize("NFC", line.columns(5, 36))
    return _TrfTeam(line, Team(number, name, tuple(filter(None, members))))


def _read_310(line: TrfLine, entries: Mapping[int, TrfPlayer]) -> _TrfTeam:
    line = realigned(line, 46, _ALIGNED_310)
    team = Team(
        number=line.integer_at(5, 7, "the team's number"),
        name=unicodedata.normalize("NFC", line.columns(9, 40)),
        roster=tuple(filter(None, line.numbers_from(74, entries))),
        short_name=line.columns(42, 46),
        rank=line.integer_at(69, 71, "the rank") or None,
    )
    return _TrfTeam(
        line,
        team,
        line.integer_at(48, 53, "the strength") or None,
        line.tenths_at(55, 60, "the match points"),
        line.tenths_at(62, 67, "the game points"),
    )


def _allocated_byes(line: TrfLine, matches: Matches) -> set[tuple[int, int]]:
    """Record 320, as pairs of a round and a team."""
    byes = set()
    for number, at in enumerate(range(15, len(line.text) + 1, 4), 1):
        if team := line.known(line.integer_at(at, at + 2, "the team"), matches.teams):
            if (line.check_round_limit(number), team) in matches.sides:
                raise line.error(f"round {number}: team {team} has both the bye and a match")
            byes.add((number, team))
    return byes


def _board_colours(source: TrfSource, matches: Matches) -> list[Colour]:
    colours = []
    for line in source.take("352"):
        if not re.fullmatch(f"[WBwb]{{0,{_MAX_BOARDS}}}", line.value):
            raise line.error(f"record 352 must be like WBWB, not {quoted(line.value)}")
        colours = [Colour(letter) for letter in line.value.lower()]
    limit = len(colours) or _MAX_BOARDS
    for (number, team), side in matches.sides.items():
        if len(side.lineup) > limit:
            raise side.line.error(f"round {number}: team {team} has more than {limit} boards")
    boards = max((len(side.lineup) for side in matches.sides.values()), default=0)
    smallest = min(len(team.roster) for team in matches.teams.values())
    return colours or alternating(boards or min(smallest, _MAX_BOARDS) or 1)


def _without_match(matches: Matches, number: int, team: int, allocated: bool) -> Record:
    members = [matches.entries[player] for player in matches.teams[team].roster]
    outcomes = {entry.record(number - 1).outcome: entry for entry in members}
    if allocated:
        return Record(Outcome.ALLOCATED_BYE)
    if Outcome.FORFEIT_WIN in outcomes:
        cause = f"round {number}: team {team} wins by forfeit, but no record 330 says against whom"
        raise outcomes[Outcome.FORFEIT_WIN].line.error(cause)
    return next((Record(bye) for bye in _BYES if bye in outcomes), ABSENT)


def _with_lineups(team: Team, matches: Matches, rounds: int, boards: int) -> Team:
    sides = (matches.sides.get((number, team.number)) for number in range(1, rounds + 1))
    return replace(team, lineups=tuple(padded(s.lineup, boards) if s else () for s in sides))


def _with_match_points(
    source: TrfSource,
    history: History,
    rules: TeamRules,
    bye_line: TrfLine | None,
    trf_teams: Mapping[int, _TrfTeam],
) -> History:
    """Give the history its match points, and check the teams' stated totals against it."""
    stated = _stated_match_points(source)
    if bye_line:
        if (match_points := bye_line.tenths_at(5, 8, "the bye's match points")) is not None:
            stated["bye"] = match_points
        if (game_points := bye_line.tenths_at(10, 13, "the bye's game points")) is not None:
            each, rest = divmod(game_points, rules.boards)
            rules = replace(rules, game_scoring=replace(rules.game_scoring, bye=each))
            if rest:
                cause = "the bye's game points cannot be shared evenly among the boards"
                source.warn(Notice.NOT_APPLIED, bye_line, cause)
    scoring = replace(MATCH_POINTS, **{"bye": stated.get("draw", POINT)} | stated)
    history = replace(history, scoring=scoring, teams=rules)
    faults = _wrong_totals(history, trf_teams)
    three_for_a_win = replace(history, scoring=replace(scoring, win=3 * POINT))
    if faults and "win" not in stated and not _wrong_totals(three_for_a_win, trf_teams):
        cause = "the match points add up with 3 for a win, so that is used"
        source.warn(Notice.SCORING_DEDUCED, faults[0][0], cause)
        return three_for_a_win
    for line, cause in faults:
        source.warn(Notice.POINTS_DIFFER, line, cause)
    return history


def _stated_match_points(source: TrfSource) -> dict[str, int]:
    stated = {}
    for line in source.take("362"):
        for key, value in keyed_values(line):
            if key not in _MATCH_KEYS:
                raise line.error(f"record 362 has no kind of result called {quoted(key)}")
            stated[_MATCH_KEYS[key]] = value
    return stated


def _wrong_totals(history: History, trf_teams: Mapping[int, _TrfTeam]) -> list[tuple[TrfLine, str]]:
    faults = []
    for team in history.players:
        trf_team = trf_teams[team.number]
        for kind, stated, found in (
            (
                "match",
                trf_team.match_points,
                sum(history.scoring.points(r.outcome) for r in team.records),
            ),
            ("game", trf_team.game_points, sum(map(history.game_points, team.records))),
        ):
            if stated not in (None, found):
                cause = (
                    f"the results of team {team.number} add up to {decimal(found)} {kind} points"
                )
                faults.append((trf_team.line, cause))
    return faults
