"""--ratings: what the tournament would do to each FIDE rating."""

from __future__ import annotations

import re
from argparse import Namespace
from datetime import date

from pairing.cli.console import Exit, read
from pairing.cli.tables import escape_formula, number_text, print_table
from pairing.planning import Category, time_category
from pairing.ratings.fide import LAST_JUNIOR_AGE, estimate
from pairing.trf import Event, read_trf
from pairing.trf.report import DateOrText


def rate(options: Namespace) -> Exit:
    report = read_trf(read(options.file))
    people, year = report.history.by_number, _year(report.event.start) or date.today().year
    standard = _is_standard(report.event)
    rows = [("No", "Name", "K", "Games", "Score", "Expected", "Change")]
    for number, player in people.items():
        born = _year(report.details[number].birth)
        found = estimate(
            player.rating,
            [(people[r.opponent].rating, r.outcome) for r in player.records if r.opponent],
            junior=bool(born) and year - born <= LAST_JUNIOR_AGE,
            standard=standard,
        )
        k, games, score, expected, change = map(
            number_text, (found.k, len(found.games), found.score, found.expected, found.change)
        )
        name = escape_formula(player.name)
        rows.append((str(report.file_id(number)), name, k, games, score, expected, change))
    print_table(report, rows)
    return Exit.DONE


def _year(day: DateOrText) -> int:
    """0 if it is not known."""
    found = re.search(r"[0-9]{4}", str(day))
    return int(found[0]) if found else 0


def _is_standard(event: Event) -> bool:
    """Unless record 222 gives one period that is rapid or blitz."""
    clock = re.fullmatch(r"([0-9]{1,6})(?:\+([0-9]{1,4}))?", event.time_control_code)
    return not clock or time_category(int(clock[1]) / 60, int(clock[2] or 0)) is Category.CLASSIC
