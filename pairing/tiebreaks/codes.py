"""Reading codes such as `BH/C1`, `bh-c1`, `KS/L-1` and `SB:GP/C1/P`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from pairing.history import History
from pairing.tiebreaks.catalogue import CATALOGUE, Modifier, Tiebreak

_NON_FIDE_PREFIX = "OTHER_"  # how a rating report marks a tie-break that is not FIDE's
_NAMES = {name.upper(): name for name in CATALOGUE} | {"GE": "REP"}  # GE: its name until 2024
_SEPARATOR = re.compile(r"/|(?<![/-]L)-|(?=:)")
_OPTION = re.compile(r"[CMK][1-9][0-9]?|L[+-]?[0-9]{1,2}|[PFR]|:[MG]P")


class Basis(Enum):
    MATCH_POINTS = "MP"
    GAME_POINTS = "GP"


class Fault(Enum):
    UNKNOWN = "there is no tie-break {part!r}"
    UNREADABLE_MODIFIER = "{part!r} is not a modifier"
    MODIFIER_NOT_TAKEN = "this tie-break does not take {part!r}"
    CONFLICT = "{part!r} repeats or contradicts an earlier modifier"
    TEAMS_ONLY = "{part!r} is for team events only"


class TiebreakError(ValueError):
    """`part` is the piece of `code` that is at fault."""

    def __init__(self, code: str, fault: Fault, part: str) -> None:
        super().__init__(f"tie-break {code!r}: {fault.value.format(part=part)}")
        self.code = code
        self.fault = fault
        self.part = part


@dataclass(frozen=True)
class Code:
    """A tie-break with its modifiers. `str` gives the standard spelling."""

    name: str
    basis: Basis | None = None  # None: the score that ranks
    cut_low: int = 0
    cut_high: int = 0
    limit: int = 0
    divisor: int = 0
    forfeits: bool = False
    fore: bool = False
    reverse: bool = False

    @property
    def tiebreak(self) -> Tiebreak:
        return CATALOGUE[self.name]

    @property
    def in_report(self) -> str:
        """The spelling for TRF's records 202 and 212."""
        return str(self) if self.tiebreak.fide else f"{_NON_FIDE_PREFIX}{self}"

    def __str__(self) -> str:
        options = (
            (f"/{'M' if self.cut_high else 'C'}{self.cut_low}", self.cut_low),
            (f"/L{self.limit:+}", self.limit),
            (f"/K{self.divisor}", self.divisor),
            ("/P", self.forfeits),
            ("/F", self.fore),
            ("/R", self.reverse),
        )
        basis = f":{self.basis.value}" if self.basis else ""
        return self.name + basis + "".join(text for text, given in options if given)


def parse(text: str) -> Code:
    name, *options = (part.strip() for part in _SEPARATOR.split(text.upper()))
    known = _NAMES.get(name.removeprefix(_NON_FIDE_PREFIX))
    if known is None:
        raise TiebreakError(text, Fault.UNKNOWN, name)
    code = Code(known)
    seen: set[Modifier] = set()
    for option in options:
        if not _OPTION.fullmatch(option):
            raise TiebreakError(text, Fault.UNREADABLE_MODIFIER, option)
        modifier = Modifier(option[0])
        if modifier not in code.tiebreak.modifiers:
            raise TiebreakError(text, Fault.MODIFIER_NOT_TAKEN, option)
        slot = Modifier.CUT if modifier is Modifier.MEDIAN else modifier
        if slot in seen:
            raise TiebreakError(text, Fault.CONFLICT, option)
        seen.add(slot)
        code = _modified(code, modifier, option[1:])
    return code


def _modified(code: Code, modifier: Modifier, argument: str) -> Code:
    match modifier:
        case Modifier.CUT:
            return replace(code, cut_low=int(argument))
        case Modifier.MEDIAN:
            return replace(code, cut_low=int(argument), cut_high=int(argument))
        case Modifier.LIMIT:
            return replace(code, limit=int(argument))
        case Modifier.DIVISOR:
            return replace(code, divisor=int(argument))
        case Modifier.FORFEITS:
            return replace(code, forfeits=True)
        case Modifier.FORE:
            return replace(code, fore=True)
        case Modifier.REVERSE:
            return replace(code, reverse=True)
        case Modifier.BASIS:
            return replace(code, basis=Basis(argument))


def parse_list(texts: Iterable[str], *, teams: bool) -> tuple[Code, ...]:
    """Parse an event's list. Team tie-breaks and `:MP` or `:GP` raise in an individual event."""
    codes = []
    for text in texts:
        code = parse(text)
        if not teams and code.tiebreak.teams_only:
            raise TiebreakError(text, Fault.TEAMS_ONLY, code.name)
        if not teams and code.basis:
            raise TiebreakError(text, Fault.TEAMS_ONLY, f":{code.basis.value}")
        codes.append(code)
    return tuple(codes)


def dropped(history: History) -> tuple[str, ...]:
    """The listed codes that art. 10 drops because somebody is unrated."""
    if all(player.rating for player in history.players):
        return ()
    return tuple(text for text in history.tiebreaks if parse(text).tiebreak.needs_ratings)
