"""-p and -c: pair the next round, or check the earlier ones."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from pairing.checker import Board, RoundCheck, System, boards, check_round
from pairing.cli.arguments import chosen_system
from pairing.cli.checklist import checklist, team_checklist
from pairing.cli.console import CommandError, Exit, print_error, read, stem, write_lines
from pairing.history import History
from pairing.scoring import Outcome
from pairing.trf import Notice, Report, read_trf
from pairing.trf.reader import accelerated
from pairing.trf.report import DUTCH_CODES

_WRONG_SCORES = (Notice.POINTS_DIFFER, Notice.NOT_APPLIED)


def pair(options: Namespace) -> Exit:
    report, history, system = _load(options)
    has_length = options.system != "keizer"
    if has_length and not report.rounds_announced:
        raise CommandError("the file must give the number of rounds, as in '142 9' or 'XXR 9'")
    if has_length and history.rounds >= history.total_rounds:
        raise CommandError(f"all {history.total_rounds} rounds have been paired")
    if len(history.players) > 1 and not history.present:
        cause = (
            f"everyone has a bye booked for round {history.rounds + 1}, so nobody is left to pair"
        )
        raise CommandError(cause, Exit.NO_PAIRING_OR_DIFFERS)
    preset = [(b.player, 0) for b in report.requested_byes if b.outcome is Outcome.ALLOCATED_BYE]
    found = [*boards(system(history)), *preset]
    _warn(report, options)
    if options.checklist:
        write_lines(_checklist(options, report, history, found), options.checklist, options.file)
    lines = (f"{report.file_id(white)} {report.file_id(black)}" for white, black in found)
    write_lines([str(len(found)), *lines], options.pair, options.file)
    return Exit.DONE


def check(options: Namespace) -> Exit:
    report, history, system = _load(options)
    if not 0 <= options.check <= history.rounds:
        raise CommandError(f"there is no round {options.check}: the file has {history.rounds}")
    agreed, lists = True, []
    for number in [options.check] if options.check else range(1, history.rounds + 1):
        result = check_round(history, number, system)
        agreed &= result.agrees
        title = f"{stem(options.file)}: Round #{number}"
        write_lines([title, *_differences(report, number, result)])
        if options.checklist:
            before = history.after(number - 1)
            lists += [title, *_checklist(options, report, before, result.boards), ""]
    _warn(report, options)
    if options.checklist:
        write_lines(lists, options.checklist, options.file)
    return Exit.DONE if agreed else Exit.NO_PAIRING_OR_DIFFERS


def _load(options: Namespace) -> tuple[Report, History, System]:
    report = read_trf(read(options.file))
    system = chosen_system(options, teams=bool(report.teams))
    # A calling program may never show a warning, and would publish a round paired on wrong scores.
    for warning in report.warnings:
        if warning.notice in _WRONG_SCORES:
            raise CommandError(str(warning))
    if report.entrants.fixed_schedule:
        raise CommandError("the file is of a round robin; --berger prints its pairings")
    history = report.entrants
    if options.system == "keizer":
        from pairing.cli.keizer import season_of

        history = season_of(report)
    if options.baku and not any(player.virtual_points for player in history.players):
        history = accelerated(history)
    return report, history, system


def _checklist(
    options: Namespace, report: Report, history: History, found: Iterable[Board]
) -> Iterator[str]:
    return (team_checklist if options.system == "team-swiss" else checklist)(report, history, found)


def _warn(report: Report, options: Namespace) -> None:
    for warning in report.warnings:
        if warning.notice not in (Notice.DATE_GUESSED, Notice.RANKING_CHANGED):
            print_error(f"warning: {warning}")
    code = report.event.system.removesuffix("_BAKU")
    if not options.system and code not in DUTCH_CODES:
        print_error(f"warning: the file asks for {code}, but FIDE's Dutch system of 2026 was used")


def _differences(report: Report, number: int, result: RoundCheck) -> Iterator[str]:
    def shown(board: Board | None) -> str:
        return "{:3} - {:3}".format(*map(report.file_id, board)) if board else ""

    if not result.possible:
        yield f"No valid pairing exists for round {number}."
    elif not result.agrees:
        yield "  Checker pairings        Tournament pairings"
        for expected, recorded in zip_longest(result.expected, result.recorded):
            yield f"    {shown(expected):25}{shown(recorded)}".rstrip()
