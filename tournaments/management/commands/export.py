"""`chesshost export SLUG --format trf|json|csv|pgn`: a tournament on standard output."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.event import Event, load_event
from tournaments.files import BadFileError, parts, write_json
from tournaments.files.pgn import pgn
from tournaments.files.tables import standings_csv
from tournaments.files.trf.gaps import name_warnings
from tournaments.management.finding import find_tournament

_PUBLIC_FORMATS = {"csv": standings_csv, "pgn": pgn}


class Command(BaseCommand):
    help = "Write a tournament to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="as `chesshost links` prints it")
        parser.add_argument(
            "--format",
            required=True,
            choices=["trf", "json", *_PUBLIC_FORMATS],
            help="a rating report, the whole tournament, the standings, or the games' headers",
        )
        parser.add_argument(
            "--part", type=int, metavar="N", help="for trf: which group or stage (default: 1)"
        )
        parser.add_argument(
            "--private",
            action="store_true",
            help="for csv and pgn: include what public pages withhold, such as juniors' surnames",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        event = load_event(find_tournament(options["slug"]))
        if options["format"] == "trf":
            text = self._report(event, options["part"])
        elif options["part"] is not None:
            raise CommandError("--part goes with --format trf. The other formats hold every part.")
        elif options["format"] == "json":
            text = write_json(event)
        else:
            text = _PUBLIC_FORMATS[options["format"]](
                self._event_to_export(event, private=options["private"])
            )
        self.stdout.write(text, ending="")

    def _event_to_export(self, event: Event, *, private: bool) -> Event:
        """CSV and PGN are meant for sharing, so without --private they hold only public data."""
        if private:
            return event
        if event.tournament.short_names:
            self.stderr.write(
                "Names are short, as on the public pages. --private gives them whole."
            )
        return event.public

    def _report(self, event: Event, number: int | None) -> str:
        reports = {part.number: part for part in parts(event)}
        if not reports:
            raise CommandError("There is nothing to report until there are players.")
        listed = ", ".join(f"{n} {part.title}".strip() for n, part in reports.items())
        if number is None and len(reports) > 1:
            self.stderr.write(f"This is the first of several reports. --part takes: {listed}.")
        if number is not None and number not in reports:
            raise CommandError(f"There is no part {number}. --part takes: {listed}.")
        part = reports[number or min(reports)]
        for warning in name_warnings([part]):
            self.stderr.write(warning)
        try:
            return part.text()
        except BadFileError as error:
            raise CommandError(str(error)) from None
