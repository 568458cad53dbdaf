"""From a file to a `Report`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from pairing.fide import supports_baku, with_baku
from pairing.history import History, Player, Record
from pairing.scoring import Colour, Outcome
from pairing.trf.causes import Cause
from pairing.trf.event import read_event
from pairing.trf.players import ABSENT, TrfPlayer, read_other_lines, read_players, rounds_paired
from pairing.trf.points import read_scoring
from pairing.trf.report import Event, Notice, Report, RequestedBye, TrfError
from pairing.trf.settings import (
    Settings,
    read_forbidden,
    read_requested_byes,
    read_settings,
    read_virtual_points,
)
from pairing.trf.source import TrfLine, TrfSource, check_size


def read_trf(data: bytes | str) -> Report:
    """Read a TRF file of any common dialect. Raises `TrfError`, and nothing else."""
    source = TrfSource(data)
    # Virtual points that are spelt out override those that the type of event implies.
    type_lines = [] if source.peek("250", "XXA") else source.peek("192")
    event = read_event(source)
    teams = _has_matches(source, event)
    settings = read_settings(source, teams)
    entries = read_players(source, event)
    if teams:
        from pairing.trf.teams import read_team_report  # a third of the reader, and seldom needed

        report = read_team_report(source, event, settings, entries)
    else:
        report = _individual_report(source, event, settings, entries)
    read_other_lines(source, entries)
    _check_total(source, report, settings)
    report = replace(report, details={n: entries[n].details for n in sorted(entries)})
    numbers = {number: number for number in entries}
    if settings.ranked_by_order and not teams:
        numbers = {old: new for new, old in enumerate(entries, 1)}
        report = _renumbered(report, numbers)
    report = _completed(report, settings)
    if type_lines and event.system.endswith("_BAKU"):
        report = _with_implied_baku(source, type_lines[0], report)
    warnings = (
        replace(warning, players=tuple(numbers.get(n, n) for n in warning.players))
        for warning in sorted(source.warnings, key=lambda warning: warning.line)
    )
    return replace(report, warnings=tuple(warnings))


def _has_matches(source: TrfSource, event: Event) -> bool:
    """Record 013 alone may list the clubs of an individual event, whose members play anyone."""
    if source.peek("310"):
        return True
    if source.peek("013") and "INDIVIDUAL" not in event.kind.upper():
        return True
    for line in source.take("013"):
        source.warn(
            Notice.SKIPPED, line, Cause("this team is left out, as the event is for individuals")
        )
    return False


def _individual_report(
    source: TrfSource, event: Event, settings: Settings, entries: dict[int, TrfPlayer]
) -> Report:
    rounds = rounds_paired(entries)
    for entry in entries.values():
        entry.records = [
            Record(Outcome.ALLOCATED_BYE)
            if r.outcome is Outcome.FORFEIT_WIN and not r.opponent
            else r
            for r in entry.records
        ] + [ABSENT] * (rounds - len(entry.records))
    _note_preset_byes(source, entries, rounds)
    byes = read_requested_byes(source, {n: entry.records for n, entry in entries.items()}, rounds)
    virtual = read_virtual_points(source, entries, match_points=False)
    next_round = {number: sum(points[rounds : rounds + 1]) for number, points in virtual.items()}
    scoring = read_scoring(source, entries, rounds, next_round, teams=False)
    players = tuple(
        Player(n, entry.name, entry.rating, tuple(entry.records[:rounds]), virtual.get(n, ()))
        for n, entry in sorted(entries.items())
    )
    history = History(players, rounds, scoring, forbidden=read_forbidden(source, entries))
    return Report(history, event, requested_byes=byes)


def _note_preset_byes(source: TrfSource, entries: dict[int, TrfPlayer], rounds: int) -> None:
    """Only the coming round's allocated bye can be set in advance. A later one is a full bye."""
    for number, entry in entries.items():
        for index in range(rounds, len(entry.records)):
            if entry.records[index].outcome is Outcome.ALLOCATED_BYE:
                cause = Cause(
                    "round %(round)s is not paired yet, and player %(number)s has its bye",
                    round=index + 1,
                    number=number,
                )
                source.warn(Notice.BYE_GUESSED, entry.line, cause, number)
                if index > rounds:
                    entry.records[index] = Record(Outcome.FULL_BYE)


def _check_total(source: TrfSource, report: Report, settings: Settings) -> None:
    if not (settings.total_line and settings.total_rounds):
        return
    rounds = report.entrants.rounds
    if rounds > settings.total_rounds:
        cause = Cause(
            "%(rounds)s rounds have been paired, so that is taken as the number of rounds",
            rounds=rounds,
        )
        source.warn(Notice.SKIPPED, settings.total_line, cause)
    for bye in report.requested_byes:
        late = bye.round_number > max(rounds, settings.total_rounds)
        if late and bye.outcome is not Outcome.ZERO_BYE:
            cause = Cause(
                "the bye of number %(player)s in round %(round)s is after the end",
                player=bye.player,
                round=bye.round_number,
            )
            source.warn(Notice.SKIPPED, settings.total_line, cause)


def _completed(report: Report, settings: Settings) -> Report:
    """Add the settings common to individual and team events to the entrants' history."""
    history = report.entrants
    last_bye = max((bye.round_number for bye in report.requested_byes), default=0)
    total = max(settings.total_rounds or last_bye, history.rounds)
    check_size(len(report.history.players), total)
    # Programs leave an empty column after the last round; it is no absence.
    byes = tuple(bye for bye in report.requested_byes if bye.round_number <= total)
    history = replace(
        history,
        total_rounds=total,
        initial_colour=settings.initial_colour or _initial_colour(report),
        absent=frozenset(bye.player for bye in byes if bye.round_number == history.rounds + 1),
        tiebreaks=settings.tiebreaks,
    )
    if report.event.fixed_schedule:
        history = as_round_robin(history)
    return replace(
        report,
        history=replace(report.history, total_rounds=total) if report.teams else history,
        team_history=history if report.teams else None,
        requested_byes=byes,
        rounds_announced=settings.total_rounds is not None,
    )


def _with_implied_baku(source: TrfSource, line: TrfLine, report: Report) -> Report:
    try:
        history = accelerated(report.entrants)
    except TrfError as error:
        source.warn(Notice.NOT_APPLIED, line, error.cause)
        return report
    return (
        replace(report, team_history=history) if report.teams else replace(report, history=history)
    )


def accelerated(history: History) -> History:
    """The history under Baku acceleration, or a `TrfError` that says why it cannot be."""
    if not supports_baku(history.scoring):
        raise TrfError(
            Cause("Baku acceleration needs a win worth two draws and a loss worth nothing")
        )
    if history.teams and history.teams.game_points_first:
        raise TrfError(Cause("Baku acceleration needs match points as the first score"))
    return with_baku(history)


def as_round_robin(history: History) -> History:
    """The format has no code for a rest: it is a `U`, or else a round's only `Z`."""
    outcomes = [
        [p.records[index].outcome for p in history.players] for index in range(history.rounds)
    ]
    scored = any(Outcome.ALLOCATED_BYE in column for column in outcomes)
    rest = Outcome.ALLOCATED_BYE if scored else Outcome.ZERO_BYE

    def with_rests(player: Player) -> Player:
        return replace(
            player,
            records=tuple(
                Record(Outcome.REST, boards=(Outcome.REST,) * len(record.boards))
                if record.outcome is rest and (scored or alone[index])
                else record
                for index, record in enumerate(player.records)
            ),
        )

    if history.fixed_schedule:
        return history
    alone = [column.count(rest) == 1 for column in outcomes]
    teams = history.teams
    if teams:
        games = teams.game_scoring
        teams = replace(teams, game_scoring=replace(games, rest=games.points(rest)))
    return replace(
        history,
        players=tuple(map(with_rests, history.players)),
        scoring=replace(history.scoring, rest=history.scoring.points(rest)),
        fixed_schedule=True,
        teams=teams,
    )


def _initial_colour(report: Report) -> Colour:
    """Without record 152, it follows from the colour of the highest-ranked who was paired.

    FIDE's team system goes by the pairing number (C.04.6 art. 4.3.1). The others count only
    those who took part.
    """
    history = report.entrants
    by_number = history.teams and (history.teams.swiss or not report.event.system)
    for index in range(history.rounds):
        records = ((p.number, p.records[index]) for p in history.players)
        paired = ((n, r) for n, r in records if r.opponent or r.outcome is Outcome.ALLOCATED_BYE)
        for place, (number, record) in enumerate(paired, 1):
            if record.colour:
                is_odd = (number if by_number else place) % 2
                return record.colour if is_odd else record.colour.other
    return Colour.WHITE


def _renumbered(report: Report, new: Mapping[int, int]) -> Report:
    """`XXC rank`: the order of the lines gives the pairing numbers."""
    history = report.history
    players = tuple(
        replace(
            player,
            number=new[player.number],
            records=tuple(replace(r, opponent=new.get(r.opponent or 0)) for r in player.records),
        )
        for player in map(history.by_number.__getitem__, new)
    )
    forbidden = tuple(
        replace(group, players=frozenset(new[number] for number in group.players))
        for group in history.forbidden
    )
    return replace(
        report,
        history=replace(history, players=players, forbidden=forbidden),
        details={new[old]: replace(report.details[old], file_id=old) for old in new},
        requested_byes=tuple(
            RequestedBye(new[bye.player], bye.round_number, bye.outcome)
            for bye in report.requested_byes
        ),
    )
