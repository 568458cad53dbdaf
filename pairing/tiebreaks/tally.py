"""A tie-break's calculation in integers, from which both its value and its terms are derived."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod
from operator import mul

from pairing.scoring import POINT
from pairing.tiebreaks.sheets import RoundEntry
from pairing.tiebreaks.terms import Combine, Measure, Term, Working

_UNITS = dict.fromkeys(Measure, POINT) | {
    Measure.COUNT: 1,
    Measure.BOARD: 1,
    Measure.OPPONENT_RATING: 1,
    Measure.OPPONENT_PERFORMANCE: 1,
    Measure.EXPECTED_SCORE: 100,
}


@lru_cache(maxsize=8192)
def exact(numerator: int, denominator: int) -> Fraction:
    """A field has few distinct values, and making a Fraction costs more than finding one."""
    return Fraction(numerator, denominator)


@lru_cache(maxsize=64)
def _unit(measures: tuple[Measure, ...]) -> int:
    return prod(_UNITS[measure] for measure in measures)


def round_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


@dataclass(slots=True)
class Tally:
    """Columns of factors, one or two, with a row for each entry or else for each board."""

    measures: tuple[Measure, ...]
    columns: tuple[Sequence[int], ...]
    entries: Sequence[RoundEntry] | None
    combine: Combine = Combine.SUM
    cut: Collection[int] = ()  # rows
    divisor: int = 1
    offset: int = 0  # in the unit of the amounts
    target: Fraction | None = None
    given: int | None = None  # the value, where the terms do not add up to it
    real_scores: Mapping[int, int] | None = None  # if the first column holds opponents' scores

    @property
    def amounts(self) -> Sequence[int]:
        return self.columns[0] if len(self.columns) == 1 else list(map(mul, *self.columns))

    @property
    def value(self) -> Fraction | None:
        if self.combine is Combine.SUM:
            total = self.total + self.offset * self.divisor
            return exact(total, _unit(self.measures) * self.divisor)
        if self.combine not in (Combine.MEAN, Combine.ROUNDED_MEAN):
            return None if self.given is None else exact(self.given, 1)
        count = len(self.columns[0]) - len(self.cut)
        if not count:
            return None
        if self.combine is Combine.MEAN:
            return exact(self.total, count * _unit(self.measures))
        return exact(round_half_up(self.total, count) + self.offset, 1)

    @property
    def total(self) -> int:
        amounts = self.amounts
        total = sum(amounts)
        for row in self.cut:
            total -= amounts[row]
        return total

    def working(self, code: str) -> Working:
        return Working(
            code,
            self.value,
            self.combine,
            self.measures,
            tuple(map(self._term, range(len(self.columns[0])))) if self.columns else (),
            self.divisor,
            exact(self.offset, _unit(self.measures)),
            self.target,
        )

    def _term(self, row: int) -> Term:
        factors = tuple(
            exact(column[row], _UNITS[measure])
            for measure, column in zip(self.measures, self.columns, strict=True)
        )
        amount = exact(self.amounts[row], _unit(self.measures))
        if self.entries is None:
            return Term(factors, amount, board=row + 1)
        entry, scores = self.entries[row], self.real_scores
        return Term(
            factors,
            amount,
            entry.round,
            entry.record.outcome,
            entry.record.opponent,
            cut=row in self.cut,
            dummy=scores is not None and not entry.met,
            adjusted=bool(scores and entry.met and scores[entry.met] != self.columns[0][row]),
        )


def given(value: int | None) -> Tally:
    return Tally((), (), (), Combine.GIVEN, given=value)


def extremes(values: Sequence[int], low: int, high: int) -> list[int]:
    """The rows of the `low` lowest values, then of the `high` highest of the others."""
    rows = sorted(range(len(values)), key=values.__getitem__)
    return rows[:low] + rows[low:][::-1][:high]
