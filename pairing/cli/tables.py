"""--standings and --berger."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from pairing.berger import berger_schedule
from pairing.checker import boards
from pairing.cli.console import CommandError, Exit, print_error, read, write_lines
from pairing.history import History
from pairing.places import POINTS, standings
from pairing.trf import as_round_robin, read_trf
from pairing.trf.report import Report

_MAX_GAMES = 1_000_000


def history_to_rank(report: Report, system: str | None) -> History:
    if system == "round-robin":
        return as_round_robin(report.entrants)
    return replace(report.entrants, fixed_schedule=False) if system else report.entrants


def rank(options: Namespace) -> Exit:
    report = read_trf(read(options.file))
    if options.system == "keizer":
        from pairing.cli.keizer import ladder_rows

        rows = ladder_rows(report, options)
    else:
        rows = _standings_rows(report, options)
    print_table(report, rows)
    return Exit.DONE


def print_table(report: Report, rows: Iterable[Sequence[str]]) -> None:
    for warning in report.warnings:
        print_error(f"warning: {warning}")
    write_lines(map("\t".join, rows))


def _standings_rows(report: Report, options: Namespace) -> list[tuple[str, ...]]:
    history = history_to_rank(report, options.system)
    if options.standings:
        codes = (code.strip() for word in options.standings for code in word.split(","))
        history = replace(
            history, tiebreaks=tuple(c for c in codes if c.upper() not in ("", POINTS))
        )
    rows = [("No", "Rank", "Name", POINTS, *history.tiebreaks)]
    rows += (
        (
            str(report.file_id(line.player)),
            str(line.place),
            escape_formula(history.by_number[line.player].name),
            *map(number_text, (line.points, *line.values)),
        )
        for line in standings(history)
    )
    return rows


def berger(options: Namespace) -> Exit:
    players, cycles = options.berger, 1 if options.cycles is None else options.cycles
    if players < 2 or cycles < 1:
        raise CommandError("a round robin needs at least two players and one cycle")
    if players * players * cycles // 2 > _MAX_GAMES:
        raise CommandError(f"that is more than {_MAX_GAMES:,} games", Exit.TOO_LARGE)
    rounds = (boards(pairing) for pairing in berger_schedule(players, cycles))
    # FIDE's tables have the rest on the first board.
    write_lines(" ".join(f"{w}-{b}" for w, b in sorted(r, key=lambda x: x[1] > 0)) for r in rounds)
    return Exit.DONE


def number_text(value: Fraction | int | None) -> str:
    return "" if value is None else f"{float(value):.4f}".rstrip("0").rstrip(".")


def escape_formula(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@", '"')) else name
