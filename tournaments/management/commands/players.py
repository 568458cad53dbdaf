"""`chesshost players FILE`: a player list as it would be read."""

import io
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.management.encodings import guess_warning
from tournaments.playerlist import MAX_BYTES, Answers, PlayerList, read_players
from tournaments.text.names import tidy
from tournaments.text.spreadsheet import csv_text

COLUMNS = (
    *("name", "rating", "club", "team", "title", "federation"),
    *("fide_id", "sex", "birth_date", "tag"),
)
# Printed only for a list that has any of them, so that other lists come out as they always have.
ENTRY_COLUMNS = ("age", "section", "national_id", "paid", "note")


class Command(BaseCommand):
    help = "Print a player list as it would be read, as CSV."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="text, CSV, TSV, XLSX, XLS or ODS; - for standard input")
        parser.add_argument("--teams", action="store_true", help="the list holds teams")
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            type=answer,
            metavar="KEY=VALUE",
            help="answer a question (dates=dmy, blocks=all), set a column (column-3=rating) "
            "or leave a player out (line-7=out)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        answers = Answers(dict(options["answer"]))
        players = read_players(_contents(options["file"]), teams=options["teams"], answers=answers)
        if players.problems:
            raise CommandError(_first_problem(players))
        _check_answers(answers, players)
        if not players.entries:
            raise CommandError("There are no players in this list.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Windows' default cannot hold every name
        more = any(getattr(entry, name) for entry in players.entries for name in ENTRY_COLUMNS)
        columns = COLUMNS + ENTRY_COLUMNS * more
        rows = [[getattr(entry, column) for column in columns] for entry in players.entries]
        self.stdout.write(csv_text([columns, *rows], line_end="\n"))
        for question in players.questions:
            if question.key == "encoding" and question.answer != answers.values.get("encoding"):
                choices = {choice.value: choice.label for choice in question.choices}
                self.stderr.write(guess_warning(question.answer, choices, "--answer encoding="))
        for line, text in players.skipped:
            self.stderr.write(f"Line {line} is not a player and was left out: {text}")
        for each in players.left_out:
            if each.is_struck:
                self.stderr.write(
                    f"Line {each.line} is struck through and was left out: {each.text}. "
                    f"To keep it, add --answer line-{each.line}=in."
                )
        for column in players.unused_columns:
            self.stderr.write(
                f"Column {column.number} ({column.heading or ', '.join(column.samples)}) was left "
                f"out. To use it, add --answer {column.key}=ROLE."
            )
        for line, text in players.guesses:
            self.stderr.write(f"Line {line}: {text}")


def answer(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write KEY=VALUE, such as dates=dmy")
    return key, value


def _contents(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {tidy(name)}: {error.strerror}.") from error


def _first_problem(players: PlayerList) -> str:
    problem, *others = players.problems
    message = problem.message
    for question in players.questions:
        if question.key == problem.question:
            flags = (f"--answer {question.key}={c.value} ({c.label})" for c in question.choices)
            message += f" Add {' or '.join(flags)}."
    return f"{message} Further problems: {len(others)}." if others else message


def _check_answers(answers: Answers, players: PlayerList) -> None:
    """Refuse a mistyped column or role, which would otherwise be ignored silently."""
    roles = {column.key: column.role for column in players.columns}
    for key, value in answers.values.items():
        if key.startswith("column") and roles.get(key) != value:
            raise CommandError(f"--answer {tidy(key)}={tidy(value)}: no such column or role.")
        is_out = any(key == f"line-{each.line}" for each in players.left_out)
        if key.startswith("line-") and value == "out" and not is_out:
            raise CommandError(f"--answer {tidy(key)}=out: no player is on that line.")
