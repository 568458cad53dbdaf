"""The tie-breaks, the modifiers that each accepts, and the preset lists."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum


class Modifier(Enum):
    CUT = "C"  # /Cn: drop the n least significant values
    MEDIAN = "M"  # /Mn: drop n at each end
    LIMIT = "L"  # /L+n, /L-n: move Koya's line by n half points
    DIVISOR = "K"  # /Kn: SSSC's divisor
    FORFEITS = "P"  # forfeits count as games against the scheduled opponent
    FORE = "F"  # use Fore Buchholz
    REVERSE = "R"
    BASIS = ":"  # :MP or :GP, for teams


@dataclass(frozen=True)
class Tiebreak:
    name: str
    modifiers: frozenset[Modifier] = frozenset()
    teams_only: bool = False
    needs_ratings: bool = False
    swiss_only: bool = False  # art. 8 disallows it in a round robin; it is still computed
    lower_first: bool = False
    fide: bool = True


def _modifiers(letters: str) -> frozenset[Modifier]:
    return frozenset(map(Modifier, letters))


CATALOGUE: Mapping[str, Tiebreak] = {
    tiebreak.name: tiebreak
    for tiebreak in (
        Tiebreak("DE", _modifiers("P:")),
        Tiebreak("BH", _modifiers("CMPF:"), swiss_only=True),
        Tiebreak("FB", _modifiers("CMP:"), swiss_only=True),
        Tiebreak("AOB", _modifiers("F:"), swiss_only=True),
        Tiebreak("SB", _modifiers("CMP:")),
        Tiebreak("KS", _modifiers("L:")),
        Tiebreak("WIN", _modifiers(":")),
        Tiebreak("WON", _modifiers(":")),
        Tiebreak("BPG", _modifiers(":")),
        Tiebreak("BWG", _modifiers(":")),
        Tiebreak("PS", _modifiers("C:")),
        Tiebreak("REP", _modifiers(":")),
        Tiebreak("STD", _modifiers(":")),
        Tiebreak("TPN", _modifiers("R"), lower_first=True),
        Tiebreak("ARO", _modifiers("CM"), needs_ratings=True),
        Tiebreak("TPR", needs_ratings=True),
        Tiebreak("PTP", needs_ratings=True),
        Tiebreak("APRO", needs_ratings=True),
        Tiebreak("APPO", needs_ratings=True),
        Tiebreak("RTNG", _modifiers("R"), needs_ratings=True),
        Tiebreak("MMED", fide=False),
        Tiebreak("SOLK", fide=False),
        Tiebreak("CUM", fide=False),
        Tiebreak("CUMOPP", fide=False),
        Tiebreak("MPvGP", teams_only=True),
        Tiebreak("EDE", _modifiers("P"), teams_only=True),
        Tiebreak("EDEBT", _modifiers("P"), teams_only=True),
        Tiebreak("EDEBB", _modifiers("P"), teams_only=True),
        Tiebreak("EDET", _modifiers("P"), teams_only=True),
        Tiebreak("EDEB", _modifiers("P"), teams_only=True),
        Tiebreak("EMMSB", _modifiers("CMP"), teams_only=True),
        Tiebreak("EMGSB", _modifiers("CMP"), teams_only=True),
        Tiebreak("EGMSB", _modifiers("CMP"), teams_only=True),
        Tiebreak("EGGSB", _modifiers("CMP"), teams_only=True),
        Tiebreak("SSSC", _modifiers("KPF"), teams_only=True),
        Tiebreak("BC", teams_only=True, lower_first=True),
        Tiebreak("TBR", teams_only=True),
        Tiebreak("BBE", teams_only=True),
    )
}

PRESETS: dict[str, tuple[str, ...]] = {
    "club": ("DE", "BH/C1", "BH", "SB", "WON"),
    # C.07 prescribes no list (art. 4.1). This one needs no ratings, so none of it is dropped.
    "fide-swiss": ("BH/C1", "BH", "SB", "DE", "WIN", "BWG"),
    "round-robin": ("DE", "WIN", "SB", "KS"),
    "us-chess": ("MMED", "SOLK", "CUM", "CUMOPP"),
    "team-swiss": ("MPvGP", "EDE", "EMGSB/C1", "BH"),
    "team-round-robin": ("MPvGP", "EDE", "EMMSB", "BC", "TBR"),
}
