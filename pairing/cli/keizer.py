"""--keizer: the club's numbers from the file, and the ladder."""

from __future__ import annotations

from argparse import Namespace

from pairing.cli.console import CommandError
from pairing.cli.tables import escape_formula, number_text
from pairing.keizer import Rules, Season, as_season, ladders
from pairing.places import POINTS
from pairing.trf import Report


def season_of(report: Report) -> Season:
    if report.teams:
        raise CommandError("--keizer is for individuals, and the file is of teams")
    try:
        return as_season(report.history, Rules.from_words(report.event.kind))
    except ValueError as error:
        raise CommandError(str(error)) from None


def ladder_rows(report: Report, options: Namespace) -> list[tuple[str, ...]]:
    if any(code.upper() != POINTS for code in options.standings):
        raise CommandError("--keizer has no tie-breaks: equal scores share a place")
    season = season_of(report)
    ladder = ladders(season)[-1]
    rows = (
        (
            str(report.file_id(line.player)),
            str(line.place),
            escape_formula(season.by_number[line.player].name),
            number_text(round(line.points, 2)),
            str(ladder.values[line.player]),
        )
        for line in ladder.standings()
    )
    return [("No", "Rank", "Name", POINTS, "Value"), *rows]
