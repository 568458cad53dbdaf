"""One interface to every tie-break: split a tied group, and show how a value is calculated."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Protocol

from pairing.tiebreaks import encounter, opponents, own, ratings, teams, us_chess
from pairing.tiebreaks.codes import Basis, Code, dropped, parse_list
from pairing.tiebreaks.encounter import Group, split
from pairing.tiebreaks.sheets import Sheets
from pairing.tiebreaks.tally import Tally, exact
from pairing.tiebreaks.terms import Combine, Measure, Working

_TALLIES: Mapping[str, Callable[[Sheets, Code, int], Tally]] = {
    "WIN": own.wins,
    "WON": own.games_won,
    "BPG": own.games_with_black,
    "BWG": own.wins_with_black,
    "PS": own.progressive_score,
    "REP": own.rounds_elected_to_play,
    "STD": own.standard_points,
    "TPN": own.pairing_number,
    "BH": opponents.buchholz,
    "FB": opponents.fore_buchholz,
    "AOB": opponents.average_buchholz,
    "SB": opponents.sonneborn_berger,
    "KS": opponents.koya,
    "ARO": ratings.average_rating,
    "TPR": ratings.performance,
    "PTP": ratings.perfect_performance,
    "APRO": ratings.average_performance,
    "APPO": ratings.average_perfect_performance,
    "RTNG": ratings.own_rating,
    "MMED": us_chess.modified_median,
    "SOLK": us_chess.solkoff,
    "CUM": us_chess.cumulative,
    "CUMOPP": us_chess.cumulative_of_opposition,
    "MPvGP": teams.secondary_score,
    "SSSC": teams.score_and_schedule,
    "BC": teams.board_count,
    **dict.fromkeys(("EMMSB", "EMGSB", "EGMSB", "EGGSB"), opponents.extended_sonneborn_berger),
}

Values = Mapping[int, Fraction | None]


class Rule(Protocol):
    text: str

    def apply(self, group: Group) -> tuple[list[Group], Values]:
        """The group in parts, best first, and each member's value."""

    def working(self, number: int, group: Group) -> Working: ...


class _BaseRule:
    def __init__(self, sheets: Sheets, code: Code, text: str) -> None:
        self.sheets = sheets.with_basis(code.basis, code.forfeits)
        self.code = code
        self.text = text


class _ValueRule(_BaseRule):
    """A tie-break that gives each player a value, independent of who else is tied."""

    def __init__(self, sheets: Sheets, code: Code, text: str) -> None:
        super().__init__(sheets, code, text)
        self.tally = _TALLIES[code.name]
        self.sign = -1 if code.tiebreak.lower_first != code.reverse else 1

    def apply(self, group: Group) -> tuple[list[Group], Values]:
        values = {number: self.tally(self.sheets, self.code, number).value for number in group}
        if len(group) == 1:
            return [group], values
        # Over one denominator values compare as integers, which is much quicker.
        ratios = {n: v.as_integer_ratio() for n, v in values.items() if v is not None}
        scale = self.sign * lcm(*(denominator for _, denominator in ratios.values()))
        parts = split(
            {n: numerator * scale // denominator for n, (numerator, denominator) in ratios.items()}
        )
        if len(ratios) < len(group):
            parts.append([number for number in group if number not in ratios])
        return parts, values

    def working(self, number: int, group: Group) -> Working:
        return self.tally(self.sheets, self.code, number).working(self.text)


class _BoardCountRule(_ValueRule):
    def apply(self, group: Group) -> tuple[list[Group], Values]:
        parts, values = super().apply(group)
        game_points = self.sheets.with_basis(Basis.GAME_POINTS).scores
        usable = len({game_points[number] for number in group}) == 1  # art. 12.1
        return parts if usable else [group], values


class _DroppedRule(_BaseRule):
    def apply(self, group: Group) -> tuple[list[Group], Values]:
        return [group], dict.fromkeys(group)

    def working(self, number: int, group: Group) -> Working:
        return Working(self.text, None, Combine.DROPPED)


class _OrderRule(_BaseRule, ABC):
    """A tie-break that orders a tied group. Its value is the place there, or None if all tie."""

    @abstractmethod
    def parts(self, group: Group) -> list[Group]: ...

    @abstractmethod
    def tally_for(self, number: int, group: Group) -> Tally: ...

    def apply(self, group: Group) -> tuple[list[Group], Values]:
        parts = self.parts(group)
        if len(parts) == 1:
            return parts, dict.fromkeys(group)
        places: dict[int, Fraction] = {}
        for part in parts:
            places |= dict.fromkeys(part, exact(len(places) + 1, 1))
        return parts, places

    def working(self, number: int, group: Group) -> Working:
        return replace(
            self.tally_for(number, group).working(self.text),
            value=self.apply(group)[1][number],
            tied=tuple(group) if len(group) > 1 else (),
        )


class _EncounterRule(_OrderRule):
    def parts(self, group: Group) -> list[Group]:
        return encounter.direct_encounter(self.sheets, group)

    def tally_for(self, number: int, group: Group) -> Tally:
        games = encounter.games_within(self.sheets, number, frozenset(group))
        points = [game.points for game in games]
        return Tally((Measure.POINTS,), (points,), games, Combine.ENCOUNTER)


class _ExtendedEncounterRule(_OrderRule):
    def parts(self, group: Group) -> list[Group]:
        return encounter.extended_direct_encounter(self.sheets, self.code, group)

    def tally_for(self, number: int, group: Group) -> Tally:
        """The matches on the primary score, or on the secondary if the primary leaves all tied."""
        sheets = self.sheets
        if len(encounter.direct_encounter(sheets, group)) == 1:
            sheets = sheets.with_basis(sheets.secondary)
        matches = encounter.games_within(sheets, number, frozenset(group))
        points = [match.points for match in matches]
        return Tally((teams.MEASURES[sheets.basis],), (points,), matches, Combine.ENCOUNTER)


class _BoardsRule(_OrderRule):
    def parts(self, group: Group) -> list[Group]:
        return split({n: teams.board_keys(self.code.name, self._points(n)) for n in group})

    def _points(self, number: int) -> list[int]:
        return teams.boards(self.sheets, self.sheets.entries[number])

    def tally_for(self, number: int, group: Group) -> Tally:
        return Tally((Measure.GAME_POINTS,), (self._points(number),), None, Combine.BOARDS)


_RULES: Mapping[str, Callable[[Sheets, Code, str], Rule]] = {
    **dict.fromkeys(_TALLIES, _ValueRule),
    **dict.fromkeys(("EDE", "EDEBT", "EDEBB", "EDET", "EDEB"), _ExtendedEncounterRule),
    "DE": _EncounterRule,
    "BC": _BoardCountRule,
    "TBR": _BoardsRule,
    "BBE": _BoardsRule,
}


def rules(sheets: Sheets) -> list[Rule]:
    """The history's list of tie-breaks, ready to apply."""
    history = sheets.history
    codes = parse_list(history.tiebreaks, teams=history.teams is not None)
    unusable = dropped(history)
    return [
        (_DroppedRule if text in unusable else _RULES[code.name])(sheets, code, text)
        for text, code in zip(history.tiebreaks, codes, strict=True)
    ]
