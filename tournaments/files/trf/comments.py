"""What TRF has no record for, but a tournament must not lose: kept in comment lines.

Other programs skip them. A line is `### ChessHost: KEY`, with starting ranks where it needs them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tournaments.event import Group
from tournaments.models import Entrant, Tournament

_LINE = re.compile(r"### ChessHost: (short names|house player|not here)([ 0-9]*)")


def comment_lines(group: Group) -> Iterator[str]:
    if group.event.tournament.short_names:
        yield "### ChessHost: short names"
    entrants = {number: each.entrant for number, each in group.competitors.items()}
    for key, numbers in (
        ("house player", [n for n, entrant in entrants.items() if entrant.house]),
        ("not here", [n for n, e in entrants.items() if e.status == Entrant.Status.AWAY]),
    ):
        if numbers:
            yield f"### ChessHost: {key} {' '.join(map(str, numbers))}"


def apply_comments(text: str, tournament: Tournament, entrants: Mapping[int, Entrant]) -> None:
    """`entrants` go by their numbers in the file."""
    by_word = {str(number): entrant for number, entrant in entrants.items()}
    for key, numbers in _LINE.findall(text):
        tournament.short_names |= key == "short names"
        for entrant in filter(None, map(by_word.get, numbers.split())):
            if key == "house player":
                entrant.house = True
            elif key == "not here":
                entrant.status = Entrant.Status.AWAY
