"""--prizes."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Callable
from datetime import date
from itertools import groupby

from pairing.cli.console import CommandError, Exit, print_error, read, write_lines
from pairing.cli.keizer import season_of
from pairing.cli.tables import escape_formula, history_to_rank
from pairing.keizer import ladders
from pairing.places import standings
from pairing.prizes import (
    MAX_CASH_PRIZES,
    AgeLimits,
    CashPrize,
    RatingLimits,
    Sharing,
    share_cash,
)
from pairing.trf import read_trf
from pairing.trf.report import DateOrText, Details, Report

_OLDEST = 99  # a limit up to this is an age, and a higher one a rating
_AMOUNT = re.compile(r"([1-9][0-9]{0,8}|0(?=\.))(?:\.([0-9]{1,2}))?")
_LIMITS = re.compile(r"u(?P<top>[0-9]{1,4})|(?P<low>[0-9]{1,4})(?:\+|-(?P<high>[0-9]{1,4}))")


def award(options: Namespace) -> Exit:
    report = read_trf(read(options.file))
    history = history_to_rank(report, options.system)
    prizes, labels = [], []
    for word in options.prizes:
        category, _, amounts = word.rpartition("=")
        eligible = _eligible(report, category)
        for amount in amounts.split(","):
            prizes.append(CashPrize(_cents(amount, word), eligible))
            labels.append(f"{category}={amount}".lstrip("="))
    if len(prizes) > MAX_CASH_PRIZES:
        raise CommandError(f"that is more than {MAX_CASH_PRIZES} prizes", Exit.TOO_LARGE)
    if options.system == "keizer":
        table = ladders(season_of(report))[-1].standings()
    else:
        table = standings(history)
    groups = [
        [[line.player for line in level] for _, level in groupby(group, lambda line: line.place)]
        for _, group in groupby(table, lambda line: line.points)
    ]
    payouts = share_cash(prizes, groups, Sharing(options.sharing or Sharing.EQUAL))
    for warning in report.warnings:
        print_error(f"warning: {warning}")
    taken = {prize for payout in payouts for prize in payout.share.pool}
    for prize, label in zip(prizes, labels, strict=True):
        if prize not in taken:
            print_error(f"not awarded: {label}")
    rows = [("No", "Name", "Amount")]
    rows += (
        (
            str(report.file_id(payout.player)),
            escape_formula(history.by_number[payout.player].name),
            f"{payout.cents // 100}.{payout.cents % 100:02}",
        )
        for payout in payouts
    )
    write_lines(map("\t".join, rows))
    return Exit.DONE


def _cents(amount: str, word: str) -> int:
    match = _AMOUNT.fullmatch(amount)
    if not (match and float(amount)):
        raise CommandError(f"{word}: write amounts such as 1000,250,12.50, with commas between")
    return int(match[1]) * 100 + int((match[2] or "").ljust(2, "0"))


def _eligible(report: Report, category: str) -> frozenset[int]:
    """A team is eligible if all its players are."""
    tests = [_test(report, name) for name in category.lower().split(",") if name]
    people = {n for n in report.history.by_number if all(test(n) for test in tests)}
    if report.team_history:
        return frozenset(team.number for team in report.teams if people.issuperset(team.roster))
    return frozenset(people)


def _test(report: Report, name: str) -> Callable[[int], bool]:
    def details(number: int) -> Details:
        return report.details.get(number, Details())

    players = report.history.by_number
    if name == "unrated":
        return lambda number: not players[number].rating
    if name in ("women", "men"):
        return lambda number: details(number).sex == name[0]
    if not (match := _LIMITS.fullmatch(name)):
        raise CommandError(
            f"{name} is no category: use U1800, 1600-1799, 2000+, U12, 65+, unrated, women or men"
        )
    top, low, high = (int(limit) if limit else None for limit in match.groups())
    if low and high is not None and (low > high or low <= _OLDEST < high):
        raise CommandError(f"{name} is neither a range of ratings nor one of ages")
    if max(top or 0, low or 0, high or 0) > _OLDEST:
        ratings = RatingLimits(low, top or (high and high + 1))
        return lambda number: ratings.admit(players[number].rating)
    ages, year = AgeLimits(low, top if high is None else high), _year(report.event.start)
    if year is None:
        raise CommandError(f"{name} needs the year of the event, and the file has no date (042)")
    return lambda number: bool((born := _year(details(number).birth)) and ages.admit(year - born))


def _year(when: DateOrText) -> int | None:
    if isinstance(when, date):
        return when.year
    match = re.search(r"(?:19|20)[0-9]{2}", when)
    return int(match[0]) if match else None
