"""Reading the teams: rosters, byes, and the history that they make."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from pairing.history import History, Player, Record, TeamRules
from pairing.scoring import Colour, Outcome
from pairing.trf.causes import Cause
from pairing.trf.guests import with_guests
from pairing.trf.match_points import TrfTeam, adds_up, stated_match_points, with_match_points
from pairing.trf.matches import Matches, alternating, padded
from pairing.trf.players import ABSENT, TrfPlayer, realigned, rounds_paired
from pairing.trf.points import read_scoring
from pairing.trf.report import Event, Notice, Report, Team
from pairing.trf.settings import (
    Settings,
    read_forbidden,
    read_requested_byes,
    read_virtual_points,
)
from pairing.trf.source import TrfLine, TrfSource, check_size, quoted
from pairing.trf.team_byes import infer_byes, walkover_byes
from pairing.trf.team_code import read_team_code

_MAX_BOARDS = 100
_ALIGNED_013 = re.compile(r".{36}([ 0-9]{3}[0-9] )+ *")
_ALIGNED_310 = re.compile(r".{72} ([ 0-9]{3}[0-9] )+ *")
_BYES = (Outcome.ALLOCATED_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE)


def read_team_report(
    source: TrfSource, event: Event, settings: Settings, entries: dict[int, TrfPlayer]
) -> Report:
    old = not source.peek("310")
    trf_teams = _read_teams(source, entries)
    teams = with_guests(source, {n: each.team for n, each in trf_teams.items()}, entries, old=old)
    matches = Matches(source, teams, entries)
    bye_line = next(iter(source.take("320")), None)
    allocated = _allocated_byes(bye_line, matches) if bye_line else set()
    rounds = max([rounds_paired(entries), *(n for n, _ in allocated | matches.sides.keys())])
    colours = _board_colours(source, matches)
    check_size(max(len(entries), len(teams) * len(colours)), rounds)
    if old and not bye_line:
        allocated.update(walkover_byes(source, matches, rounds))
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
    for team, own in records.items():
        # A team cannot book the allocated bye, so one set in advance is booked as a drawn match.
        if _without_match(matches, rounds + 1, team, False).outcome is Outcome.ALLOCATED_BYE:
            own.append(Record(Outcome.HALF_BYE))
            cause = Cause(
                "round %(round)s is not paired yet, and team %(team)s has its bye",
                round=rounds + 1,
                team=team,
            )
            source.warn(Notice.BYE_GUESSED, trf_teams[team].line, cause)
    byes = read_requested_byes(source, records, rounds)
    records = {team: own[:rounds] for team, own in records.items()}
    stated = stated_match_points(source)
    if not (bye_line or event.fixed_schedule or "KNOCKOUT" in event.system):
        settled = [n for n, own in records.items() if adds_up(trf_teams[n], own, stated)]
        # TRF-2026 has record 320, so there a bye needs some sign: a total, or a filled cell.
        settled += [n for n, each in trf_teams.items() if not (old or _has_sign(each, entries))]
        infer_byes(source, records, {n: (t.team, t.line) for n, t in trf_teams.items()}, settled)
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
                r if r.boards else replace(r, boards=(r.outcome,) * len(colours))
                for r in records[number]
            ),
            virtual.get(number, ()),
        )
        for number, trf_team in trf_teams.items()
    )
    swiss = read_team_code(event.system, ranked_by_games=games_first)
    rules = TeamRules(len(colours), replace(games, bye=games.draw), games_first, swiss)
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
        team_history=with_match_points(source, history, rules, bye_line, trf_teams, stated),
    )


def _read_teams(source: TrfSource, entries: Mapping[int, TrfPlayer]) -> dict[int, TrfTeam]:
    old = source.take("013")
    found = [_read_310(line, entries) for line in source.take("310")]
    found = found or [_read_013(line, number, entries) for number, line in enumerate(old, 1)]
    trf_teams: dict[int, TrfTeam] = {}
    seen: set[int] = set()
    for trf_team in found:
        if not trf_team.team.number or trf_team.team.number in trf_teams:
            raise trf_team.line.error(Cause("each team needs a number of its own in columns 5-7"))
        for player in trf_team.team.roster:
            if player in seen:
                raise trf_team.line.error(
                    Cause("player %(player)s is already in a team", player=player)
                )
            seen.add(player)
        trf_teams[trf_team.team.number] = trf_team
    return dict(sorted(trf_teams.items()))


def _read_013(line: TrfLine, number: int, entries: Mapping[int, TrfPlayer]) -> TrfTeam:
    line = realigned(line, 36, _ALIGNED_013)
    # The name may end in a digit, with no blank before the first member's number.
    members = TrfLine(line.number, f"{line.code:36}{line.text[36:]}").numbers_from(37, entries)
    name = unicodedata.normalize("NFC", line.columns(5, 36))
    return TrfTeam(line, Team(number, name, tuple(filter(None, members))))


def _read_310(line: TrfLine, entries: Mapping[int, TrfPlayer]) -> TrfTeam:
    line = realigned(line, 46, _ALIGNED_310)
    team = Team(
        number=line.integer_at(5, 7, Cause("the team's number")),
        name=unicodedata.normalize("NFC", line.columns(9, 40)),
        roster=tuple(filter(None, line.numbers_from(74, entries))),
        short_name=line.columns(42, 46),
        rank=line.integer_at(69, 71, Cause("the rank")) or None,
    )
    return TrfTeam(
        line,
        team,
        line.integer_at(48, 53, Cause("the strength")) or None,
        line.tenths_at(55, 60, Cause("the match points")),
        line.tenths_at(62, 67, Cause("the game points")),
    )


def _allocated_byes(line: TrfLine, matches: Matches) -> set[tuple[int, int]]:
    """Record 320, as pairs of a round and a team."""
    byes = set()
    for number, at in enumerate(range(15, len(line.text) + 1, 4), 1):
        if team := line.known(line.integer_at(at, at + 2, Cause("the team")), matches.teams):
            if (line.check_round_limit(number), team) in matches.sides:
                raise line.error(
                    Cause(
                        "round %(round)s: team %(team)s has both the bye and a match",
                        round=number,
                        team=team,
                    )
                )
            byes.add((number, team))
    return byes


def _board_colours(source: TrfSource, matches: Matches) -> list[Colour]:
    colours = []
    for line in source.take("352"):
        if not re.fullmatch(f"[WBwb]{{0,{_MAX_BOARDS}}}", line.value):
            raise line.error(
                Cause("record 352 must be like WBWB, not %(text)s", text=quoted(line.value))
            )
        colours = [Colour(letter) for letter in line.value.lower()]
    limit = len(colours) or _MAX_BOARDS
    for (number, team), side in matches.sides.items():
        if len(side.lineup) > limit:
            raise side.line.error(
                Cause(
                    "round %(round)s: team %(team)s has more than %(limit)s boards",
                    round=number,
                    team=team,
                    limit=limit,
                )
            )
    boards = max((len(side.lineup) for side in matches.sides.values()), default=0)
    smallest = min(len(team.roster) for team in matches.teams.values())
    return colours or alternating(boards or min(smallest, _MAX_BOARDS) or 1)


def _without_match(matches: Matches, number: int, team: int, allocated: bool) -> Record:
    members = [matches.entries[player] for player in matches.teams[team].roster]
    outcomes = {entry.record(number - 1).outcome: entry for entry in members}
    if allocated:
        return Record(Outcome.ALLOCATED_BYE)
    if Outcome.FORFEIT_WIN in outcomes:
        cause = Cause(
            "round %(round)s: team %(team)s wins by forfeit, but no record 330 says against whom",
            round=number,
            team=team,
        )
        raise outcomes[Outcome.FORFEIT_WIN].line.error(cause)
    return next((Record(bye) for bye in _BYES if bye in outcomes), ABSENT)


def _has_sign(team: TrfTeam, entries: Mapping[int, TrfPlayer]) -> bool:
    return team.match_points is not None or any(entries[n].records for n in team.team.roster)


def _with_lineups(team: Team, matches: Matches, rounds: int, boards: int) -> Team:
    sides = (matches.sides.get((number, team.number)) for number in range(1, rounds + 1))
    return replace(team, lineups=tuple(padded(s.lineup, boards) if s else () for s in sides))
