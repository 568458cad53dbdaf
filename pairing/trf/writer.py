"""From a `Report` to a TRF-2026 file that TRF-16 programs and the engines also read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import groupby

from pairing.history import History, Player, Record
from pairing.scoring import Colour, Outcome, Scoring
from pairing.trf import fields
from pairing.trf.event import parse_round_date
from pairing.trf.fields import to_ascii
from pairing.trf.players import tidy_birth, tidy_sex, tidy_title
from pairing.trf.report import Details, Event, Report
from pairing.trf.team_code import corrected_team_code
from pairing.trf.team_writer import team_lines

_CODES = {Outcome.PENDING: " ", Outcome.POSTPONED: "?", Outcome.REST: "Z"}


def write_trf(report: Report) -> str:
    """The file as ASCII with CRLF line ends. Raises `TrfError` if a number is too wide for it."""
    entrants = _with_rests_as_byes(report.entrants)
    games = report.history if report.team_history else entrants
    byes = _requested_byes(report)
    # The coming round's absences stand in the players' lines, where every engine finds them.
    next_round = {} if report.team_history else byes.pop(entrants.rounds + 1, {})
    lines = [
        *_header(report),
        *_settings(report, entrants, games),
        *(_player(p, report, games, next_round.get(p.number)) for p in games.players),
        *(team_lines(report, entrants, entrants.teams) if entrants.teams else ()),
        *_bye_records(byes),
        *_virtual_points(entrants),
        *_forbidden(entrants),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _with_rests_as_byes(history: History) -> History:
    """A rest is written as the allocated bye, which then takes the rest's points.

    FIDE's checker takes `Z` for an absence, and so for a departure from the Berger table.
    """
    scoring, teams = history.scoring, history.teams
    if not any(r.outcome is Outcome.REST for p in history.players for r in p.records):
        return history
    if teams:
        games = teams.game_scoring
        teams = replace(teams, game_scoring=replace(games, bye=games.rest))
    players = tuple(
        replace(
            player,
            records=tuple(
                replace(r, outcome=Outcome.ALLOCATED_BYE) if r.outcome is Outcome.REST else r
                for r in player.records
            ),
        )
        for player in history.players
    )
    return replace(
        history, players=players, scoring=replace(scoring, bye=scoring.rest), teams=teams
    )


def _requested_byes(report: Report) -> dict[int, dict[int, Outcome]]:
    history = report.entrants
    byes: defaultdict[int, dict[int, Outcome]] = defaultdict(dict)
    byes[history.rounds + 1] = dict.fromkeys(history.absent, Outcome.ZERO_BYE)
    for bye in report.requested_byes:
        byes[bye.round_number][bye.player] = bye.outcome
    wanted = {n: byes[n] for n in byes if history.rounds < n <= history.total_rounds}
    if history.teams:  # a team has no round cells, so its past byes need record 240 too
        for team in history.players:
            for number, record in enumerate(team.records, 1):
                if record.outcome in (Outcome.FULL_BYE, Outcome.HALF_BYE):
                    wanted.setdefault(number, {})[team.number] = record.outcome
    return dict(sorted(wanted.items()))


def _header(report: Report) -> Iterator[str]:
    event, players = report.event, report.history.players
    records = [
        ("012", event.name),
        ("022", event.city),
        ("032", event.federation),
        ("042", fields.day(event.start)),
        ("052", fields.day(event.end)),
        ("062", str(len(players))),
        ("072", str(sum(bool(player.rating) for player in players))),
        ("082", str(len(report.teams) or "")),
        ("092", event.kind),
        ("102", event.chief_arbiter),
        *(("112", deputy) for deputy in event.deputies),
        ("122", event.time_control),
    ]
    yield from (f"{code} {text}" for code, value in records if (text := to_ascii(value)))
    if dates := "  ".join(_round_dates(event)).rstrip():
        yield f"{'132':91}{dates}"


def _round_dates(event: Event) -> Iterator[str]:
    for when in event.round_dates:
        if isinstance(when, str):
            when = parse_round_date(to_ascii(when), event.start)
        yield f"{when:%y/%m/%d}" if isinstance(when, date) else " " * 8


def _settings(report: Report, entrants: History, games: History) -> Iterator[str]:
    from pairing.tiebreaks import parse  # here, so that reading a file does not wait for it

    total = max(entrants.total_rounds, entrants.rounds)
    white = entrants.initial_colour is Colour.WHITE
    if total:
        yield f"142 {total}"
    yield f"152 {'W' if white else 'B'}"
    yield from _point_system(games)
    ranking = list(dict.fromkeys(parse(code).in_report for code in entrants.tiebreaks))
    if entrants.teams:
        ranking.insert(0, "GPTS" if entrants.teams.game_points_first else "MPTS")
    records = [
        ("182", report.event.program),
        ("192", _system(report.event, entrants)),
        ("212" if entrants.teams else "202", ",".join(ranking)),
        ("222", report.event.time_control_code),
    ]
    yield from (f"{code} {text}" for code, value in records if (text := to_ascii(value)))
    if total:
        yield f"XXR {total}"
    yield f"XXC {'white1' if white else 'black1'}"


def _point_system(history: History) -> Iterator[str]:
    scoring = history.scoring
    values = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss}
    if scoring.absence:  # bbpPairings refuses A and X, so they are left out when they can be
        values["A"] = scoring.absence
    values["P"] = scoring.bye
    if any(r.outcome is Outcome.POSTPONED for p in history.players for r in p.records):
        values["X"] = scoring.draw
    if "X" in values or replace(scoring, rest=0) != Scoring():
        yield "162  " + "    ".join(f"{key}{fields.points(n)}" for key, n in values.items())


def _system(event: Event, history: History) -> str:
    """The event's code, corrected where a reader would take it to contradict the history."""
    code = to_ascii(event.system).upper()
    if not any(any(player.virtual_points) for player in history.players):
        code = code.removesuffix("_BAKU")
    if history.teams:
        code = corrected_team_code(code, history.teams)
    if Event(system=code, kind=to_ascii(event.kind)).fixed_schedule == history.fixed_schedule:
        return code
    team = "_TEAM" if history.teams else ""
    return f"CUSTOM{team}_{'ROUNDROBIN' if history.fixed_schedule else 'SWISS'}"


def _player(player: Player, report: Report, history: History, next_round: Outcome | None) -> str:
    details = report.details.get(player.number, Details())
    records = [*player.records, *([Record(next_round)] if next_round else [])]
    if not report.teams:
        # Outside a match, `+` without an opponent would be read as the allocated bye.
        records = [
            Record(Outcome.FULL_BYE) if r.outcome is Outcome.FORFEIT_WIN and not r.opponent else r
            for r in records
        ]
    score = sum(history.scoring.points(record.outcome) for record in records)
    birth = tidy_birth(fields.day(details.birth, 10))
    if len(birth) == 4 and birth.isdigit():
        birth += "/00/00"
    return (
        f"001 {fields.integer(player.number, 4, fields.STARTING_RANK)}"
        f" {tidy_sex(details.sex):1}{tidy_title(to_ascii(details.title, 3)):>3}"
        f" {to_ascii(player.name, 33):33} {fields.integer(player.rating, 4, fields.RATING)}"
        f" {to_ascii(details.federation, 3).upper():3}"
        f" {fields.integer(details.fide_id, 11, fields.FIDE_ID)}"
        f" {birth:10}{fields.points(score, 5)} {fields.integer(details.rank, 4, fields.RANK)}"
    ) + "".join(map(_cell, records))


def _cell(record: Record) -> str:
    code = _CODES.get(record.outcome, record.outcome.value)
    if not record.opponent:
        return f"  0000 - {'Z' if code in '- ' else code}"
    colour = record.colour.value if record.colour else "-"
    return f"  {fields.numbers([record.opponent])} {colour} {code}"


def _bye_records(byes: dict[int, dict[int, Outcome]]) -> Iterator[str]:
    for number, absences in byes.items():
        for outcome in (Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE):
            if players := sorted(player for player in absences if absences[player] is outcome):
                yield f"240 {outcome.value} {number:3} {fields.numbers(players)}"


def _virtual_points(history: History) -> Iterator[str]:
    """One record for each run of rounds and of players who have the same points in it."""
    match_points = history.teams is not None and not history.teams.game_points_first
    for runs, group in groupby(history.players, key=_runs):
        players = [player.number for player in group]
        for value, first, last in runs:
            columns = f"{fields.points(value):9}" if match_points else f"{fields.points(value):>9}"
            yield f"250 {columns} {first:3} {last:3} {fields.numbers([players[0], players[-1]])}"


def _runs(player: Player) -> list[tuple[int, int, int]]:
    runs = []
    for value, run in groupby(enumerate(player.virtual_points, 1), key=lambda item: item[1]):
        rounds = [number for number, _ in run]
        if value:
            runs.append((value, rounds[0], rounds[-1]))
    return runs


def _forbidden(history: History) -> Iterator[str]:
    for group in history.forbidden:
        players = sorted(group.players & history.by_number.keys())
        last = group.last_round or max(history.total_rounds, history.rounds, group.first_round)
        if len(players) > 1 and group.first_round <= last:
            yield f"260 {group.first_round:3} {last:3} {fields.numbers(players)}"
