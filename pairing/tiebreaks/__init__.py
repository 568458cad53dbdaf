"""Tie-breaks: FIDE's C.07 of March 2026, and US Chess rule 34E. Articles cited are C.07's."""

from pairing.tiebreaks.catalogue import CATALOGUE, PRESETS, Modifier, Tiebreak
from pairing.tiebreaks.codes import Code, Fault, TiebreakError, dropped, parse, parse_list
from pairing.tiebreaks.terms import Combine, Measure, Term, Working

__all__ = [
    "CATALOGUE",
    "PRESETS",
    "Code",
    "Combine",
    "Fault",
    "Measure",
    "Modifier",
    "Term",
    "Tiebreak",
    "TiebreakError",
    "Working",
    "dropped",
    "parse",
    "parse_list",
]
