"""Tie-breaks by the names that players know."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing.tiebreaks import parse
from pairing.tiebreaks.codes import Basis, Code, Fault, TiebreakError

_NAMES = {
    "DE": gettext_lazy("Direct encounter"),
    "BH": gettext_lazy("Buchholz"),
    "FB": gettext_lazy("Fore Buchholz"),
    "AOB": gettext_lazy("Average of opponents’ Buchholz"),
    "SB": gettext_lazy("Sonneborn-Berger"),
    "KS": gettext_lazy("Koya"),
    "WIN": gettext_lazy("Wins"),
    "WON": gettext_lazy("Wins over the board"),
    "BPG": gettext_lazy("Games with Black"),
    "BWG": gettext_lazy("Wins with Black"),
    "PS": gettext_lazy("Progressive score"),
    "REP": gettext_lazy("Rounds elected to play"),
    "STD": gettext_lazy("Standard points"),
    "TPN": gettext_lazy("Pairing number"),
    "ARO": gettext_lazy("Average rating of opponents"),
    "TPR": gettext_lazy("Performance rating"),
    "PTP": gettext_lazy("Perfect performance"),
    "APRO": gettext_lazy("Average performance of opponents"),
    "APPO": gettext_lazy("Average perfect performance of opponents"),
    "RTNG": gettext_lazy("Rating"),
    "MMED": gettext_lazy("Modified Median"),
    "SOLK": gettext_lazy("Solkoff"),
    "CUM": gettext_lazy("Cumulative"),
    "CUMOPP": gettext_lazy("Cumulative of opposition"),
    "MPvGP": gettext_lazy("The other score"),
    "EDE": gettext_lazy("Extended direct encounter"),
    "EDEBT": gettext_lazy("Extended direct encounter, board count, top board"),
    "EDEBB": gettext_lazy("Extended direct encounter, board count, bottom board"),
    "EDET": gettext_lazy("Extended direct encounter, top board"),
    "EDEB": gettext_lazy("Extended direct encounter, bottom board"),
    "EMMSB": gettext_lazy("Sonneborn-Berger, match × match points"),
    "EMGSB": gettext_lazy("Sonneborn-Berger, match × game points"),
    "EGMSB": gettext_lazy("Sonneborn-Berger, game × match points"),
    "EGGSB": gettext_lazy("Sonneborn-Berger, game × game points"),
    "SSSC": gettext_lazy("Scores and schedule strength"),
    "BC": gettext_lazy("Board count"),
    "TBR": gettext_lazy("Top board results"),
    "BBE": gettext_lazy("Bottom board elimination"),
}

_FAULTS = {
    Fault.UNKNOWN: gettext_lazy("tie-break %(code)s: there is no tie-break %(part)s"),
    Fault.UNREADABLE_MODIFIER: gettext_lazy("tie-break %(code)s: %(part)s is not a modifier"),
    Fault.MODIFIER_NOT_TAKEN: gettext_lazy(
        "tie-break %(code)s: this tie-break does not take %(part)s"
    ),
    Fault.CONFLICT: gettext_lazy(
        "tie-break %(code)s: %(part)s repeats or contradicts an earlier modifier"
    ),
    Fault.TEAMS_ONLY: gettext_lazy("tie-break %(code)s: %(part)s is for team events only"),
}


def tiebreak_fault(error: TiebreakError) -> str:
    return str(_FAULTS[error.fault]) % {"code": repr(error.code), "part": repr(error.part)}


def tiebreak_name(text: str) -> str:
    """Such as "Buchholz Cut-1" for BH/C1."""
    code = parse(text)
    name = str(_NAMES[code.name])
    if code.cut_low:
        cut = _("%(name)s Median-%(n)d") if code.cut_high else _("%(name)s Cut-%(n)d")
        name = cut % {"name": name, "n": code.cut_low}
    given = ", ".join(_modifiers(code))
    return f"{name} ({given})" if given else name


def _modifiers(code: Code) -> Iterator[str]:
    if code.basis:
        yield _("on match points") if code.basis is Basis.MATCH_POINTS else _("on game points")
    if code.limit:
        yield ngettext(
            "limit moved by %(n)+d half point", "limit moved by %(n)+d half points", abs(code.limit)
        ) % {"n": code.limit}
    if code.divisor:
        yield _("divisor %(n)d") % {"n": code.divisor}
    if code.forfeits:
        yield _("forfeits included")
    if code.fore:
        yield _("with Fore Buchholz")
    if code.reverse:
        yield _("reversed")


def tiebreak_short_name(text: str) -> str:
    """For a column heading, as the Handbook writes it: BH-C1."""
    return str(parse(text)).replace("/", "-")
