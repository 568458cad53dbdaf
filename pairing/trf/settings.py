"""The records that control pairing and ranking, in TRF-2026 and in the engines' extensions."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from pairing.history import Forbidden, Record
from pairing.scoring import LEFT_OUT, Colour, Outcome
from pairing.trf.causes import Cause
from pairing.trf.players import ABSENT
from pairing.trf.report import Notice, RequestedBye, TooLargeError
from pairing.trf.source import MAX_CELLS, MAX_ROUNDS, TrfLine, TrfSource, quoted

_COLOURS = dict.fromkeys(("W", "WHITE", "WHITE1"), Colour.WHITE)
_COLOURS |= dict.fromkeys(("B", "BLACK", "BLACK1"), Colour.BLACK)
_BYES = {outcome.value: outcome for outcome in LEFT_OUT}
_SCORES = ("PTS", "MPTS", "GPTS")


class Settings(NamedTuple):
    total_rounds: int | None
    total_line: TrfLine | None
    initial_colour: Colour | None
    ranked_by_order: bool
    tiebreaks: tuple[str, ...]
    score: str  # what record 212 ranks by first, one of `_SCORES`


def read_settings(source: TrfSource, teams: bool) -> Settings:
    totals = [
        (line, line.check_round_limit(line.integer(line.value, Cause("the number of rounds"))))
        for line in source.take("142", "XXR")
        if line.value
    ]
    colours, by_order = [], False
    for line in source.take("152", "XXC"):
        for word in line.value.upper().split():
            if word == "RANK":
                by_order = True
            elif word in _COLOURS:
                colours.append((line, _COLOURS[word]))
            else:
                raise line.error(
                    Cause(
                        "the initial colour must be white or black, not %(text)s", text=quoted(word)
                    )
                )
    totals = [(line, total) for line, total in totals if total]
    _check_agreed(totals, Cause("the number of rounds"))
    _check_agreed(colours, Cause("the initial colour"))
    score, tiebreaks = _ranking(source, teams)
    return Settings(
        totals[0][1] if totals else None,
        totals[0][0] if totals else None,
        colours[0][1] if colours else None,
        by_order,
        tiebreaks,
        score,
    )


def _check_agreed(values: Sequence[tuple[TrfLine, object]], what: Cause) -> None:
    for line, value in values:
        if value != values[0][1]:
            raise line.error(
                Cause(
                    "%(what)s differs from that in line %(line)s",
                    what=what,
                    line=values[0][0].number,
                )
            )


def _ranking(source: TrfSource, teams: bool) -> tuple[str, tuple[str, ...]]:
    lines = [line for line in source.take("202", "212") if line.value]
    if not lines:
        return "PTS", ()
    from pairing.tiebreaks import TiebreakError, parse_list  # few files name any

    line = max(lines, key=lambda line: line.code)  # 212 says more
    codes = re.findall(r"[^,;\s]+", line.value)
    score = "PTS"
    if codes and codes[0].upper() in _SCORES:
        score = codes.pop(0).upper()
    elif line.code == "212":
        source.warn(Notice.RANKING_CHANGED, line, Cause("points will rank before these tie-breaks"))
    tiebreaks: list[str] = []
    for code in map(str.upper, codes):
        if teams and code in ("MPTS", "GPTS"):
            code = "MPvGP"
        try:
            tiebreaks += map(str, parse_list([code] if code != "PTS" else [], teams=teams))
        except TiebreakError:
            source.warn(
                Notice.RANKING_CHANGED,
                line,
                Cause("tie-break %(text)s is left out", text=quoted(code)),
            )
    return score, tuple(dict.fromkeys(tiebreaks))


def read_forbidden(source: TrfSource, known: Collection[int]) -> tuple[Forbidden, ...]:
    groups = []
    for line in source.take("260", "XXP"):
        if line.code == "XXP":
            groups.append(Forbidden(frozenset(line.numbers_from(5, known)) - {0}))
        else:
            first, last = (
                line.integer_at(5, 7, Cause("the round")),
                line.integer_at(9, 11, Cause("the round")),
            )
            if 0 < last < first:
                raise line.error(
                    Cause(
                        "the rounds run backwards, from %(first)s to %(last)s",
                        first=first,
                        last=last,
                    )
                )
            players = frozenset(line.numbers_from(13, known)) - {0}
            groups.append(Forbidden(players, first or 1, last or None))
    return tuple(group for group in groups if len(group.players) > 1)


def read_virtual_points(
    source: TrfSource, known: Collection[int], match_points: bool
) -> dict[int, tuple[int, ...]]:
    """Each accelerated entrant's virtual points, from round 1 to the last that has any."""
    found: dict[int, dict[int, int]] = {}
    budget = MAX_CELLS
    for line in source.take("250", "XXA"):
        numbers, points = (
            _read_xxa(line, known) if line.code == "XXA" else _read_250(line, match_points)
        )
        budget -= len(numbers) * max(points, default=1)
        if budget < 0:
            raise TooLargeError(
                Cause("these are more virtual points than can be read"), line.number
            )
        if min(points.values(), default=0) < 0:
            raise line.error(Cause("virtual points cannot be negative"))
        for number in numbers:
            if number in known:
                found.setdefault(number, {}).update(points)
    return {
        number: tuple(points.get(r, 0) for r in range(1, last + 1))
        for number, points in found.items()
        if (last := max((r for r, value in points.items() if value), default=0))
    }


def _read_xxa(line: TrfLine, known: Collection[int]) -> tuple[range, dict[int, int]]:
    number = line.known(line.integer_at(5, 8, Cause("the starting rank")), known)
    starts = range(10, len(line.text) + 1, 5)
    line.check_round_limit(len(starts))
    points = [line.tenths_at(at, at + 3, Cause("virtual points")) or 0 for at in starts]
    return range(number, number + 1), dict(enumerate(points, 1))


def _read_250(line: TrfLine, match_points: bool) -> tuple[range, dict[int, int]]:
    for_match, for_games = (line.tenths_at(at, at + 3, Cause("virtual points")) for at in (5, 10))
    value = (for_match or for_games) if match_points else (for_games or for_match)
    first, last = line.round_at(15, 17), line.integer_at(19, 21, Cause("the round"))
    low, high = (line.integer_at(at, at + 3, Cause("a starting rank")) for at in (23, 28))
    last, high = last or first, high or low
    if for_match is None and for_games is None:
        raise line.error(Cause("record 250 needs its points in columns 10-13"))
    if not (0 < first <= last and 0 < low <= high):
        raise line.error(
            Cause("record 250 needs a first and last round, and a first and last player")
        )
    rounds = range(first, min(last, MAX_ROUNDS) + 1)
    return range(low, high + 1), dict.fromkeys(rounds, value or 0)


def read_requested_byes(
    source: TrfSource, records: Mapping[int, list[Record]], rounds: int
) -> tuple[RequestedBye, ...]:
    """Gather absences from rounds not yet paired; a 240 for an earlier one fills a blank cell."""
    byes = {
        (number, player): record.outcome
        for player, own in records.items()
        for number, record in enumerate(own[rounds:], rounds + 1)
        if record is not ABSENT
    }
    for line, player, number, outcome in _bye_records(source, records, rounds):
        if number > rounds:
            if outcome is not Outcome.ZERO_BYE or (number, player) not in byes:
                byes[number, player] = outcome
        elif records[player][number - 1].outcome is Outcome.ZERO_BYE:
            records[player][number - 1] = Record(outcome)
        elif records[player][number - 1].outcome is not outcome:
            cause = Cause(
                "number %(player)s has another result in round %(round)s, which stands",
                player=player,
                round=number,
            )
            source.warn(Notice.SKIPPED, line, cause, player)
    return tuple(RequestedBye(p, number, byes[number, p]) for number, p in sorted(byes))


def _bye_records(
    source: TrfSource, known: Collection[int], rounds: int
) -> Iterator[tuple[TrfLine, int, int, Outcome]]:
    for line in source.take("240", "XXZ"):
        if line.code == "XXZ":
            outcome, number, players = Outcome.ZERO_BYE, rounds + 1, line.numbers_from(5, known)
        else:
            kind, number = line.columns(5, 5).upper() or "Z", line.round_at(7, 9)
            if kind not in _BYES or not number:
                raise line.error(Cause("record 240 needs F, H or Z in column 5 and a round in 7-9"))
            outcome, players = _BYES[kind], line.numbers_from(11, known)
        yield from ((line, player, number, outcome) for player in players if player)
