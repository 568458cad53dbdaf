"""The table of one player's games. It is most of their page and seldom changes, so it is cached."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.display.card import CardRow
from tournaments.event.name_caches import name_cache
from tournaments.formats.words import RoundWords


class _Cells(NamedTuple):
    round: int
    colour: str  # empty for a round without a game
    opponent: str
    opponent_page: str
    facts: str
    note: str
    score: str


def games_table(rows: Sequence[CardRow], home: str) -> SafeString:
    if not rows:
        return _rendered((), str(RoundWords.column), home, get_language())
    flow = rows[0].sheet.phase.flow
    cells = tuple(map(_cells, flow.row_numbers([row.sheet for row in rows]), rows))
    return _rendered(cells, str(flow.words.column), home, get_language())


def _cells(number: int, row: CardRow) -> _Cells:
    facts = row.opponent_team or str(row.rating or "")
    opponent = row.opponent, row.opponent_page, facts
    return _Cells(number, row.colour, *opponent, str(row.note), row.score)


@name_cache(2000)
def _rendered(rows: tuple[_Cells, ...], column: str, home: str, language: str) -> SafeString:
    context = {"rows": rows, "home": home, "column": column}
    return render_to_string("hall/parts/games.html", context)
