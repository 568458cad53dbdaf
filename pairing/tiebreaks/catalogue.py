"""Which tie-breaks there are, what each one takes, and the ready-made lists."""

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


def _takes(letters: str) -> frozenset[Modifier]:
    return frozenset(map(Modifier, letters))


CATALOGUE: Mapping[str, Tiebreak] = {
    tiebreak.name: tiebreak
    for tiebreak in (
        Tiebreak("DE", _takes("P:")),
        Tiebreak("BH", _takes("CMPF:"), swiss_only=True),
        Tiebreak("FB", _takes("CMP:"), swiss_only=True),
        Tiebreak("AOB", _takes("F:"), swiss_only=True),
        Tiebreak("SB", _takes("CMP:")),
        Tiebreak("KS", _takes("L:")),
        Tiebreak("WIN", _takes(":")),
        Tiebreak("WON", _takes(":")),
        Tiebreak("BPG", _takes(":")),
        Tiebreak("BWG", _takes(":")),
        Tiebreak("PS", _takes("C:")),
        Tiebreak("REP", _takes(":")),
        Tiebreak("STD", _takes(":")),
        Tiebreak("TPN", _takes("R"), lower_first=True),
        Tiebreak("ARO", _takes("CM"), needs_ratings=True),
        Tiebreak("TPR", needs_ratings=True),
        Tiebreak("PTP", needs_ratings=True),
        Tiebreak("APRO", needs_ratings=True),
        Tiebreak("APPO", needs_ratings=True),
        Tiebreak("RTNG", _takes("R"), needs_ratings=True),
        Tiebreak("MMED", fide=False),
        Tiebreak("SOLK", fide=False),
        Tiebreak("CUM", fide=False),
        Tiebreak("CUMOPP", fide=False),
        Tiebreak("MPvGP", teams_only=True),
        Tiebreak("EDE", _takes("P"), teams_only=True),
        Tiebreak("EDEBT", _takes("P"), teams_only=True),
        Tiebreak("EDEBB", _takes("P"), teams_only=True),
        Tiebreak("EDET", _takes("P"), teams_only=True),
        Tiebreak("EDEB", _takes("P"), teams_only=True),
        Tiebreak("EMMSB", _takes("CMP"), teams_only=True),
        Tiebreak("EMGSB", _takes("CMP"), teams_only=True),
        Tiebreak("EGMSB", _takes("CMP"), teams_only=True),
        Tiebreak("EGGSB", _takes("CMP"), teams_only=True),
        Tiebreak("SSSC", _takes("KPF"), teams_only=True),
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
