"""`chesshost ratings load FILE`, `fetch`, `find TEXT` and `link`: the rating lists."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from tournaments.management.commands.players import COLUMNS, ENTRY_COLUMNS, answer
from tournaments.playerlist import Question
from tournaments.ratinglists import store
from tournaments.ratinglists.fetching import fetch
from tournaments.ratinglists.loading import Loaded, load, only_load
from tournaments.ratinglists.matching import details_of
from tournaments.ratinglists.players import Kind
from tournaments.ratinglists.reading import ListError
from tournaments.text.names import tidy
from tournaments.text.spreadsheet import csv_text
from tournaments.web import lists_link

_MOST_FOUND = 50  # in each list


class Command(BaseCommand):
    help = "Load FIDE's rating list or a national one, or find players in them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        loading = actions.add_parser("load", help="load a list from a file")
        loading.add_argument("file", help="FIDE's ZIP or text file; or CSV, XLSX, XLS or ODS")
        loading.add_argument(
            "--answer",
            action="append",
            default=[],
            type=answer,
            metavar="KEY=VALUE",
            help="answer a question (kind=rapid, rating=3), or set a column (column-3=rating)",
        )
        actions.add_parser("fetch", help="download FIDE's list, and load it")
        actions.add_parser("link", help="print a new link for loading lists in a browser")
        finding = actions.add_parser("find", help="print the players with a name or ID, as CSV")
        finding.add_argument("text", nargs="+", help="an ID, or the beginnings of a name's words")
        finding.add_argument("--kind", choices=Kind.values, default=Kind.STANDARD.value)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "link":
            self.stdout.write(settings.PUBLIC_URL + lists_link.replace())
            return
        if options["action"] == "find":
            self._find(tidy(" ".join(options["text"])), Kind(options["kind"]))
            return
        try:
            loaded = self._load(options) if options["action"] == "load" else self._fetch()
        except ListError as error:
            open_ones = [question for question in error.questions if not question.answer]
            advice = f" Add {_flags(open_ones[0])}." if open_ones else ""
            raise CommandError(f"{error}{advice}") from None
        finally:
            self._show("")
        (ratings,) = (each for each in store.loaded_lists() if each.publisher is loaded.publisher)
        kinds = ", ".join(ratings.kinds) or "no"
        self.stdout.write(f"{ratings.publisher.label}: {loaded.count:,} players, {kinds} ratings.")
        self._tell_remarks(loaded, dict(options.get("answer", ())))

    def _load(self, options: dict[str, Any]) -> Loaded:
        path, folder = Path(options["file"]), store.folder()
        try:
            file = path.open("rb")
        except OSError as error:
            raise CommandError(f"Cannot read {tidy(str(path))}: {error.strerror}.") from error
        with file, only_load(folder):
            return load(file, path.name, folder, dict(options["answer"]), self._on_loading)

    def _fetch(self) -> Loaded:
        with only_load(store.folder()):
            url = settings.FIDE_LIST_URL
            return fetch(url, store.folder(), self._on_download, self._on_loading)

    def _on_download(self, done: float) -> None:
        self._show(f"Downloading: {done:.0%}")

    def _on_loading(self, done: float) -> None:
        self._show(f"Loading: {done:.0%}")

    def _show(self, progress: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{progress:20}\r", end="", file=sys.stderr, flush=True)

    def _tell_remarks(self, loaded: Loaded, answers: dict[str, str]) -> None:
        for note in loaded.notes:
            self.stderr.write(note)
        for question in loaded.questions:
            if answers.get(question.key) != question.answer:
                self.stderr.write(
                    f"{question.text} It was read with {question.key}={question.answer}. "
                    f"To change that, add {_flags(question)}."
                )

    def _find(self, text: str, kind: Kind) -> None:
        lists = store.loaded_lists()
        if not lists:
            raise CommandError("No rating list is loaded. Run: chesshost ratings load FILE")
        found: list[dict[str, Any]] = []
        for ratings in lists:
            players = ratings.search(text, _MOST_FOUND + 1)
            if players[_MOST_FOUND:]:
                self.stderr.write(f"These are the first {_MOST_FOUND}. Give more of the name.")
            own = ratings.usable_kind(kind)
            found += [{"name": p.name, **details_of(p, own)} for p in players[:_MOST_FOUND]]
        columns: Sequence[str] = COLUMNS + ENTRY_COLUMNS * any("national_id" in p for p in found)
        rows = [[player.get(column) for column in columns] for player in found]
        self.stdout.write(csv_text([columns, *rows], line_end="\n"))


def _flags(question: Question) -> str:
    return " or ".join(f"--answer {question.key}={c.value} ({c.label})" for c in question.choices)
