"""The point system: as the file states it, or as deduced from its points column."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pairing.history import Record
from pairing.scoring import POINT, Outcome, Scoring
from pairing.trf.blank_byes import byes_worth
from pairing.trf.causes import Cause
from pairing.trf.players import TrfPlayer
from pairing.trf.report import Notice, TrfError
from pairing.trf.source import TrfLine, TrfSource, decimal, quoted

# Every way of stating points is converted to the keys of XXS, the most detailed of them.
_WIN, _DRAW, _LOSS = ("WW", "BW", "FW", "FPB"), ("WD", "BD", "HPB"), ("WL", "BL")
_OUTCOMES = {
    "WW": Outcome.WIN,
    "BW": Outcome.WIN,
    "WD": Outcome.DRAW,
    "BD": Outcome.DRAW,
    "WL": Outcome.LOSS,
    "BL": Outcome.LOSS,
    "FW": Outcome.FORFEIT_WIN,
    "FL": Outcome.FORFEIT_LOSS,
    "FPB": Outcome.FULL_BYE,
    "HPB": Outcome.HALF_BYE,
    "ZPB": Outcome.ZERO_BYE,
    "PAB": Outcome.ALLOCATED_BYE,
}
_RESULTS: dict[str, tuple[str, ...]] = {"W": _WIN, "D": _DRAW, "L": _LOSS}
_KEYS: dict[str, dict[str, tuple[str, ...]]] = {
    "162": _RESULTS | {"A": ("ZPB", "FL"), "Z": ("ZPB", "FL"), "P": ("PAB",), "X": ("X",)},
    "XXS": _RESULTS | {key: (key,) for key in _OUTCOMES},
    "BB": _RESULTS | {"Z": ("ZPB",), "F": ("FL",), "U": ("PAB",)},
    "299": {"F": ("FPB",), "H": ("HPB",), "Z": ("ZPB",), "+": ("FW",), "-": ("FL",)}
    | {"W": ("WW", "BW"), "D": ("WD", "BD"), "L": _LOSS},
}
_COMMON_SYSTEMS = ((30, 10, 0), (20, 10, 0), (30, 20, 10), (30, 15, 0), (40, 20, 10))

_Stated = dict[str, tuple[int, TrfLine]]


class _StatedTotal(NamedTuple):
    """A player's stated points, and the results they should be the sum of."""

    entry: TrfPlayer
    stated: int
    outcomes: Counter[Outcome]
    next_round: Outcome  # a bye in the round to be paired, which JaVaFo counts in the total
    bye_uncounted: bool  # Swiss-Manager counts the bye only once its round is over
    virtual: int  # virtual points, which bbpPairings allows in the total

    def sum(self, scoring: Scoring, unknown: int) -> int:
        return sum(
            count * (unknown if outcome is Outcome.POSTPONED else scoring.points(outcome))
            for outcome, count in self.outcomes.items()
        )

    def agrees(self, scoring: Scoring, unknown: int) -> bool:
        if not (surplus := self.stated - self.sum(scoring, unknown)):
            return True
        next_round = scoring.points(self.next_round)
        allowed = {next_round, self.virtual, next_round + self.virtual}
        allowed.add(-scoring.bye * self.bye_uncounted)
        return surplus in allowed

    def blank_byes(self, scoring: Scoring, unknown: int, rounds: int) -> dict[int, Record] | None:
        return byes_worth(self.entry, self.stated - self.sum(scoring, unknown), scoring, rounds)


def read_scoring(
    source: TrfSource,
    entries: dict[int, TrfPlayer],
    rounds: int,
    virtual: Mapping[int, int],
    teams: bool,
) -> Scoring:
    """Determine the point system, and whether a `?` is a postponed game or an unfinished one."""
    stated = _stated(source, teams)
    seen = {entry.record(i).outcome for entry in entries.values() for i in range(rounds + 1)}
    totals = list(_totals(entries, rounds, virtual))
    given = _scoring(stated, seen)
    candidates = [(s, u) for s in _candidates(given, stated) for u in _unknown_values(s, stated)]
    scoring, unknown = next(
        (
            candidate
            for with_blanks in (False, True)
            for candidate in candidates
            if all(
                total.agrees(*candidate) or (with_blanks and total.blank_byes(*candidate, rounds))
                for total in totals
            )
        ),
        candidates[0],
    )
    if scoring != given:
        win, draw, loss, bye = map(decimal, (scoring.win, scoring.draw, scoring.loss, scoring.bye))
        cause = Cause(
            "the points add up with win %(win)s, draw %(draw)s, loss %(loss)s and bye "
            "%(bye)s, so these are used",
            win=win,
            draw=draw,
            loss=loss,
            bye=bye,
        )
        odd = next(total for total in totals if not total.agrees(given, unknown))
        source.warn(Notice.SCORING_DEDUCED, odd.entry.line, cause)
    _warn_of_unapplied(source, stated, scoring, seen)
    for total in totals:
        if total.agrees(scoring, unknown):
            continue
        if byes := total.blank_byes(scoring, unknown, rounds):
            _fill_blanks(source, total.entry, byes)
        else:
            cause = Cause(
                "player %(player)s has %(stated)s points, but the results add up to %(found)s",
                player=total.entry.number,
                stated=decimal(total.stated),
                found=decimal(total.sum(scoring, unknown)),
            )
            source.warn(Notice.POINTS_DIFFER, total.entry.line, cause, total.entry.number)
    if unknown != scoring.draw:
        for entry in entries.values():
            entry.records = [
                replace(r, outcome=Outcome.PENDING) if r.outcome is Outcome.POSTPONED else r
                for r in entry.records
            ]
    return scoring


def _fill_blanks(source: TrfSource, entry: TrfPlayer, byes: Mapping[int, Record]) -> None:
    for index, bye in byes.items():
        entry.records[index] = bye
        if bye.outcome is Outcome.HALF_BYE:
            cause = Cause(
                "round %(round)s of player %(player)s is blank, and the points show a "
                "half-point bye",
                round=index + 1,
                player=entry.number,
            )
        else:
            cause = Cause(
                "round %(round)s of player %(player)s is blank, and the points show the bye",
                round=index + 1,
                player=entry.number,
            )
        source.warn(Notice.BYE_GUESSED, entry.line, cause, entry.number)


def keyed_values(line: TrfLine) -> Iterator[tuple[str, int]]:
    """The entries of a line such as `W 3.0  D 1.0` or `W=3 D=1`."""
    words = re.findall(r"[A-Z]+|[^A-Z=\s]+", line.value.upper())
    if len(words) % 2:
        raise line.error(
            Cause("record %(record)s must hold pairs of a letter and its points", record=line.code)
        )
    for key, word in zip(words[::2], words[1::2], strict=True):
        yield (
            key,
            line.points(word.rstrip(",;"), Cause("the points for %(text)s", text=quoted(key))),
        )


def _stated(source: TrfSource, teams: bool) -> _Stated:
    stated: _Stated = {}
    for line in source.take("162", "XXS", *(f"BB{letter}" for letter in _KEYS["BB"])):
        if line.code.startswith("BB"):
            keys, values = (
                _KEYS["BB"],
                [(line.code[2], line.points(line.value, Cause("the points")))],
            )
        else:
            keys, values = _KEYS[line.code], list(keyed_values(line))
        for key, value in values:
            if key not in keys:
                raise line.error(
                    Cause(
                        "record %(record)s has no kind of result called %(text)s",
                        record=line.code,
                        text=quoted(key),
                    )
                )
            stated |= dict.fromkeys(keys[key], (value, line))
    for line in source.take("299"):
        kinds = _KEYS["299"].get(line.columns(5, 5).upper())
        # Only a value for everybody can be applied, so only its layout matters.
        for_all = kinds and not teams and not line.text[19:].strip("0 ")
        if kinds and for_all and (points := _points_of_299(line)) is not None:
            stated |= dict.fromkeys(
                kinds, (line.points(decimal(points), Cause("the points")), line)
            )
        else:
            cause = Cause(
                "these abnormal points (a bonus, a penalty or a special value) are not counted"
            )
            source.warn(Notice.NOT_APPLIED, line, cause)
    return stated


def _points_of_299(line: TrfLine) -> int | None:
    try:
        return line.tenths_at(14, 17, Cause("the points"))
    except TrfError:
        return None


def _scoring(stated: _Stated, seen: set[Outcome]) -> Scoring:
    def value(key: str, default: int) -> int:
        return stated[key][0] if key in stated else default

    win = value("WW", POINT)
    by_javafo = any(line.code == "XXS" for _, line in stated.values())
    only_forfeits = Outcome.FORFEIT_LOSS in seen and "ZPB" not in stated
    absence = value("FL" if only_forfeits else "ZPB", 0)
    bye = value("PAB", POINT if by_javafo else win)  # in XXS, W leaves the bye alone
    return Scoring(win, value("WD", POINT // 2), value("WL", 0), bye, absence, rest=absence)


def _candidates(given: Scoring, stated: _Stated) -> Iterator[Scoring]:
    """The stated system, then common ones that vary only the values that the file omits."""
    systems = [given]
    if not stated.keys() & {*_WIN, *_DRAW, *_LOSS}:
        for win, draw, loss in _COMMON_SYSTEMS:
            bye = given.bye if "PAB" in stated else win
            systems.append(replace(given, win=win, draw=draw, loss=loss, bye=bye))
    for system in systems:
        yield system
        if "PAB" not in stated:
            for bye in (system.win, system.draw, system.loss, POINT, 0):
                yield replace(system, bye=bye)


def _unknown_values(scoring: Scoring, stated: _Stated) -> tuple[int, ...]:
    if "X" in stated:
        return (scoring.draw if stated["X"][0] == scoring.draw else 0,)
    return (0, scoring.draw)


def _totals(
    entries: dict[int, TrfPlayer], rounds: int, virtual: Mapping[int, int]
) -> Iterator[_StatedTotal]:
    last = {number: entry.record(max(rounds - 1, 0)).outcome for number, entry in entries.items()}
    unfinished = Outcome.PENDING in last.values()
    for number, entry in entries.items():
        if entry.points is not None:
            yield _StatedTotal(
                entry=entry,
                stated=entry.points,
                outcomes=Counter([entry.record(index).outcome for index in range(rounds)]),
                next_round=entry.record(rounds).outcome,
                bye_uncounted=unfinished and last[number] is Outcome.ALLOCATED_BYE,
                virtual=virtual.get(number, 0),
            )


def _warn_of_unapplied(
    source: TrfSource, stated: _Stated, scoring: Scoring, seen: set[Outcome]
) -> None:
    """A `Scoring` has one value for a win, however it came; XXS and 299 can ask for several."""
    if not stated:
        return
    defaults = Scoring(bye=scoring.bye)
    for key, outcome in (_OUTCOMES | {"X": Outcome.POSTPONED}).items():
        used = scoring.points(outcome)
        if key in stated:
            wanted, line = stated[key]
        elif same_value := [k for k in stated if k != "X" and stated[k][0] == used and k != "PAB"]:
            wanted, line = defaults.points(outcome), stated[same_value[0]][1]
        else:
            continue
        if outcome in seen and wanted != used and (key != "X" or (key in stated and wanted)):
            cause = Cause(
                "%(key)s should be worth %(points)s, which cannot be set on its own",
                key=key,
                points=decimal(wanted),
            )
            source.warn(Notice.NOT_APPLIED, line, cause)
